from django.conf import settings
from django.db import models
from django.db.models import Count, OuterRef, Q, Subquery
from django.utils import timezone

from games.accounts.models import AccountKind, User
from games.core.ids import ID_LENGTH, new_id

NAME_LENGTH = 60


class Clubs(models.QuerySet["Club"]):
    def with_size_and_role(self, viewer: User | None) -> "Clubs":
        mine = Membership.objects.filter(club=OuterRef("pk"), player=viewer and viewer.pk)
        size = Count("memberships", filter=Q(memberships__player__is_active=True))
        facts = {"size": size, "organises": Subquery(mine.values("organiser"))}
        return self.annotate(**facts)


class Club(models.Model):
    """A club that has held a tournament is never deleted, or that would stop being private."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    listed = models.BooleanField(default=False, help_text="Anyone can see it and join it.")
    listing_asked = models.BooleanField(
        default=False, db_default=False, help_text="It is listed once every member has agreed."
    )
    invitation = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    orphaned_at = models.DateTimeField(
        null=True, blank=True, help_text="Nobody who joins after this takes over as organiser."
    )

    size: int
    organises: bool | None
    """These two come from `with_size_and_role`. For an outsider, `organises` is None."""

    objects = Clubs.as_manager()

    class Meta:
        indexes = [models.Index(fields=["name"], condition=Q(listed=True), name="listed_clubs")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.pk}"

    def invitation_url(self) -> str:
        return f"/clubs/join/{self.invitation}"

    def members(self) -> "models.QuerySet[Membership]":
        """A banned member keeps their place in case they are let back, but is not shown."""
        return self.memberships.filter(player__is_active=True)

    def organisers(self) -> "models.QuerySet[Membership]":
        """Nobody organises a closed club."""
        return self.members().filter(organiser=True, club__closed_at=None)

    def heirs(self) -> "models.QuerySet[Membership]":
        """List those who could organise it, the present organisers first."""
        able = self.members().filter(player__kind=AccountKind.PERSON)
        able = able.filter(joined_at__lte=self.orphaned_at) if self.orphaned_at else able
        return able.order_by("-organiser", "joined_at", "pk")

    def has_member(self, user: User | None) -> bool:
        return user is not None and self.members().filter(player=user).exists()

    def has_organiser(self, user: User | None) -> bool:
        return user is not None and self.organisers().filter(player=user).exists()

    def announce(self) -> None:
        """Its tournaments' pages show its name, its link and who organises it."""
        for tournament in self.tournaments.filter(finished_at=None):
            tournament.announce()

    def lock(self) -> None:
        """Lock it until the transaction ends, and read it again. It may have been deleted."""
        self.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    organiser = models.BooleanField(default=False)
    agrees_to_listing = models.BooleanField(default=False, db_default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"Membership {self.pk}"


class Removal(models.Model):
    """Someone whom an organiser removed. They cannot join again until one lets them."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="removals")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    removed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_club_removal")]

    def __str__(self) -> str:
        return f"Removal {self.pk}"


class Season(models.Model):
    """It holds the club's tournaments that finish from its start until its end."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    number = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="one_season_per_number"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(ended_at=None), name="one_current_season"
            ),
        ]

    def __str__(self) -> str:
        return f"Season {self.number}"
