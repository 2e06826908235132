import hashlib
import secrets
from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower

NAME_LENGTH = 30
NAME_TAKEN = "That name is taken."
TOKEN_PREFIX = "rn_"

# ASCII only: two names then cannot look alike, and every database agrees on their case.
name_validator = RegexValidator(
    r"\A[A-Za-z0-9][A-Za-z0-9_.-]*\Z",
    "A name can have the letters A to Z, digits and _ . - and starts with a letter or digit.",
)


class AccountKind(models.TextChoices):
    """Whether a program played is a fact of each game, not of the account."""

    PERSON = "person"
    GUEST = "guest"
    COMPUTER = "computer"
    DELETED = "deleted"


class Users(UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """Names that differ only by case are the same name."""
        name = name.strip()
        if not (name.isascii() and name.isprintable()):
            return self.none()
        return self.alias(folded=Lower("username")).filter(folded=name.lower())

    def lock(self, player_id: int) -> None:
        """Until the transaction ends, so that what is counted per account is counted in turn."""
        self.select_for_update(no_key=True).filter(pk=player_id).values("pk").first()

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """A banned player is one who is not `is_active`."""

    username = models.CharField(
        "name",
        max_length=NAME_LENGTH,
        unique=True,
        validators=[name_validator],
        error_messages={"unique": NAME_TAKEN},
    )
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
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_account_per_name",
                violation_error_message=NAME_TAKEN,
            )
        ]

    @property
    def is_deleted(self) -> bool:
        return self.kind == AccountKind.DELETED

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class ApiToken(models.Model):
    """Only a hash is kept. A token is 256 random bits, so a fast hash is enough."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=60, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.label or "API token"

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

    @classmethod
    def issue(cls, user: User, label: str = "") -> str:
        """The secret, which cannot be read again."""
        secret = TOKEN_PREFIX + secrets.token_urlsafe(32)
        cls.objects.create(user=user, label=label, digest=cls.digest_of(secret))
        return secret
