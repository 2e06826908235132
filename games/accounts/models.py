import hashlib
import secrets
import time
from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import connection, models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.accounts.names import (
    COMPUTER_NAMES,
    is_printable,
    level_named,
    look_alike,
    name_key,
    plain_name,
    rough_key,
    validate_name,
)
from games.core.db.queries import fetch_all, placeholders
from games.core.errors import Conflict, Forbidden
from games.core.ids import ID_LENGTH, new_id

NAME_LENGTH = 30
NAME_TAKEN = _("That name is taken.")
TOKEN_PREFIX = "rn_"
_LONGEST_TYPED_NAME = 200


class NameTaken(Conflict):
    def __init__(self) -> None:
        super().__init__(NAME_TAKEN)


class AccountKind(models.TextChoices):
    """Whether a program played is a fact of each game, not of the account."""

    PERSON = "person"
    GUEST = "guest"
    COMPUTER = "computer"
    DELETED = "deleted"


def shared_key(name: str) -> str:
    """For a name from before look-alikes were refused, when an older account has its key."""
    return f"{name_key(name)}#{name.lower()}"


class NameKeyField(models.TextField):
    """Follows the name whenever the row is written, in bulk too."""

    def pre_save(self, user: Any, add: bool) -> str:
        if user.name_key != shared_key(user.username):
            user.name_key = name_key(user.username)
        return str(user.name_key)


def _locked_kinds(ids: Collection[int]) -> list[str]:
    """Everyone locks in one order, so that two who lock several cannot deadlock."""
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    query = f"SELECT kind FROM accounts_user WHERE id IN {placeholders(ids)} ORDER BY id {lock}"
    return [kind for (kind,) in fetch_all(query, *ids)]


class Users(UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The one account with this name, however it is spelt. An exact spelling comes first."""
        if len(name) > _LONGEST_TYPED_NAME or not is_printable(name := plain_name(name)):
            return self.none()
        if "#" in name:  # it could spell a shared key
            return self.none()
        exact = models.Q(folded=Lower(models.Value(name)))
        alike = self.alias(folded=Lower("username")).filter(
            exact | models.Q(name_key=name_key(name))
        )
        best_first = alike.order_by(models.Case(models.When(exact, then=0), default=1))
        return self.filter(pk=models.Subquery(best_first.values("pk")[:1]))

    def is_taken(self, name: str, by_other_than: int | None = None) -> bool:
        similar = self.filter(name_key__startswith=f"{rough_key(name)}#")
        others = similar.exclude(pk=by_other_than or 0).values_list("username", flat=True)
        in_use = any(look_alike(name, other) for other in others)
        return in_use or FormerName.objects.filter(name_key=name_key(name)).exists()

    def lock(self, *player_ids: int) -> None:
        """Lock accounts until the transaction ends, so that what is counted is counted in turn."""
        # On SQLite a transaction already has the whole database to itself.
        if player_ids and connection.features.has_select_for_update:
            _locked_kinds(player_ids)

    def lock_to_act(self, player: "User") -> None:
        """Lock a player who is about to make or join something, and bring `kind` up to date.

        A request that was under way as its account was deleted is refused here.
        """
        kind = next(iter(_locked_kinds([player.pk])), None)
        if kind is None or kind == AccountKind.DELETED:
            raise Forbidden(_("Your account is deleted."))
        player.kind = kind

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """A banned player is one who is not `is_active`."""

    username = models.CharField(
        "name",
        max_length=NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = NameKeyField(unique=True, editable=False)
    kind = models.CharField(
        max_length=8,
        choices=AccountKind,
        default=AccountKind.PERSON,
        db_default=AccountKind.PERSON,
    )
    language = models.CharField(
        max_length=15,
        blank=True,
        default="",
        db_default="",
        help_text="Empty until the player chooses one.",
    )
    settings = models.JSONField(default=dict, db_default={}, editable=False)
    settings_revision = models.BigIntegerField(default=0, db_default=0, editable=False)
    passkey_handle = models.UUIDField(
        null=True,
        unique=True,
        editable=False,
        help_text="Its passkeys know it by this, since they are made before it has an id.",
    )
    warned_of_lockout = models.BooleanField(default=False, db_default=False, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[Users] = Users()

    has_notices = True
    """Whether staff may have left it a notice. The query for a session knows for certain."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_account_per_name",
                violation_error_message=NAME_TAKEN,
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "name_key"]
        super().save(*args, **kwargs)

    def save_as(self, name: str) -> None:
        """Save it under a new name, inside a transaction.

        The name comes last. Once it changes, PostgreSQL holds up every new row that refers to
        the account, so the contests' locks that a save takes could no longer be waited for.
        """
        self.save()
        self.username = name
        self.save(update_fields=["username"])

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return plain_name(username) if isinstance(username, str) else username

    def clean(self) -> None:
        super().clean()
        name = self.username or ""
        renamed = self.name_key not in (name_key(name), shared_key(name))
        if renamed and is_printable(name) and User.objects.is_taken(name, by_other_than=self.pk):
            raise ValidationError({"username": NAME_TAKEN})

    @property
    def is_deleted(self) -> bool:
        return self.kind == AccountKind.DELETED

    @property
    def is_guest(self) -> bool:
        return self.kind == AccountKind.GUEST

    @property
    def saved_settings(self) -> dict[str, Any]:
        return {"account": self.pk, "settings": self.settings, "revision": self.settings_revision}

    def save_settings(self, changes: dict[str, Any], *, overwrite: bool = True) -> None:
        """Call it with the account locked."""
        self.refresh_from_db(fields=["settings", "settings_revision"])
        self.settings = self.settings | changes if overwrite else changes | self.settings
        # From the clock, so that it passes what browsers have seen even after a backup is restored.
        self.settings_revision = max(self.settings_revision + 1, time.time_ns() // 10**6)
        self.save(update_fields=["settings", "settings_revision"])

    def check_password(self, raw_password: str | None) -> bool:
        return super().check_password(raw_password) and self.kind != AccountKind.COMPUTER

    def get_session_auth_hash(self) -> str:
        """It leaves the secret key out, so that a restore on another machine signs nobody out."""
        return hashlib.sha256(self.password.encode()).hexdigest()

    def get_full_name(self) -> str:
        return self.username


class FormerName(models.Model):
    """A name that staff replaced. Its owner can still sign in with it, and nobody can take it."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="former_names")
    name_key = models.TextField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Former name {self.pk}"


class Invitation(models.Model):
    """A link that lets people sign up where that is by invitation. Who used it is not kept."""

    key = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id, editable=False)
    label = models.CharField(max_length=60, blank=True)
    places = models.PositiveSmallIntegerField(default=1)
    used = models.PositiveSmallIntegerField(default=0)
    made_by = models.ForeignKey(User, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(help_text="Revoking it brings this forward.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/invitations/{self.key}"


def digest_of(secret: str) -> str:
    """Tokens, links and cookies have at least 160 random bits, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class SignInLink(models.Model):
    """Only a hash is kept, until it is used. One from staff also sets a new password."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="sign_in_links")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    session_key = models.CharField(
        max_length=40, blank=True, help_text="The player's session that made it, as that is stored."
    )
    given_by = models.ForeignKey(User, on_delete=models.CASCADE, null=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Sign-in link {self.pk}"


class ApiToken(models.Model):
    """Only a hash is kept."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.label or gettext("API token")

    @classmethod
    def issue(cls, user: User, label: str = "") -> str:
        """The secret, which cannot be read again."""
        secret = TOKEN_PREFIX + secrets.token_urlsafe(32)
        cls.objects.create(user=user, label=label, digest=digest_of(secret))
        return secret


def account_for(level: int) -> User:
    """Give the account of the site's computer at this level, which is made on first use."""
    if level not in COMPUTER_NAMES:
        raise ValueError(f"A computer's level is from 1 to {len(COMPUTER_NAMES)}, not {level!r}.")
    computer = {"username": COMPUTER_NAMES[level], "kind": AccountKind.COMPUTER}
    return User.objects.get_or_create({"password": make_password(None)}, **computer)[0]


def level_of(user: User) -> int | None:
    """Return None for anyone but a computer."""
    return level_named(user.username) if user.kind == AccountKind.COMPUTER else None
