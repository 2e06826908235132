"""Who may see a tournament, run it and play in it. Every page, route and socket asks here."""

from typing import Any, NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import F, OuterRef, Subquery
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.names import plain_name
from games.accounts.ranked import ranked_obstacle
from games.core.db.queries import lock_rows
from games.core.errors import Conflict, Forbidden, NotFound
from games.core.ids import could_be_id
from games.core.text.words import Text
from games.tournaments.models import CODE_LENGTH, Tournament

NO_SUCH = _(
    "There is no such tournament, or it belongs to a private club. If you are a member, sign in."
)
OVER = _("This tournament is over.")


class Visit(NamedTuple):
    """A tournament, who runs it, and what one viewer is to its club."""

    tournament: Tournament
    following: str | None
    organisers: dict[int, str]
    """The names of those who are not banned, by id."""
    viewer: User | None
    in_club: bool
    runs_club: bool

    @property
    def can_organise(self) -> bool:
        return self.viewer is not None and (self.runs_club or self.viewer.pk in self.organisers)

    def obstacle(self, by_program: bool = False) -> "Text | None":
        """Say why the viewer cannot play in it, apart from having been removed."""
        if self.viewer is None:
            return None
        if self.tournament.club is not None and not self.in_club:
            return _("This tournament is for the members of its club.")
        if self.viewer.is_guest and not self.tournament.guests:
            return _("This tournament needs an account. Keep yours first.")
        if by_program and not self.tournament.programs:
            return _("Programs cannot play in this tournament.")
        return ranked_obstacle(self.viewer)


def visit(tournament_id: str, viewer: User | None) -> Visit:
    """Read it even for a viewer who may not see it. The query has a row for each organiser."""
    found = Tournament.objects.select_related("club", "current__deal").annotate(
        next_week=F("following"),
        organiser=F("organisers"),
        organiser_name=F("organisers__username"),
        organiser_is_active=F("organisers__is_active"),
    )
    if viewer is not None:
        membership = viewer.memberships.filter(club=OuterRef("club"))
        found = found.annotate(runs_club=Subquery(membership.values("organiser")))
    rows: list[Any] = list(found.filter(pk=tournament_id)) if could_be_id(tournament_id) else []
    if not rows:
        raise NotFound(NO_SUCH, code="no_tournament")
    tournament = rows[0]
    organisers = {row.organiser: row.organiser_name for row in rows if row.organiser_is_active}
    in_club = viewer is not None and tournament.runs_club is not None
    runs_club = in_club and tournament.runs_club and tournament.club.closed_at is None
    return Visit(tournament, tournament.next_week, organisers, viewer, in_club, runs_club)


def visible(tournament_id: str, viewer: User | None) -> Visit:
    found = visit(tournament_id, viewer)
    if found.tournament.is_secret and not found.in_club:
        raise NotFound(NO_SUCH, code="no_tournament")
    return found


def lock(tournament_id: str) -> None:
    """Lock it until the transaction ends. Read it afterwards, so its round is up to date too."""
    if could_be_id(tournament_id):
        lock_rows(Tournament.objects.filter(pk=tournament_id))


def locked(tournament_id: str) -> Tournament:
    lock(tournament_id)
    return Tournament.objects.select_related("club", "current").get(pk=tournament_id)


def with_code(typed: str, viewer: User | None) -> Tournament:
    """A code can be in any case, with any spaces or dashes. The caller limits the tries."""
    code = "".join(filter(str.isalnum, plain_name(typed[:100]))).upper()
    seen = Tournament.objects.seen_by(viewer)
    if len(code) == CODE_LENGTH and (found := seen.filter(code=code).first()):
        return found
    raise NotFound(
        _(
            "No tournament has this code. If it is a club’s, scan its QR code, "
            "or sign in if you are a member."
        )
    )


def require_runs_club(new: Tournament, user: User, *, lock: bool = False) -> None:
    """Check the `club_id` that a user has given a tournament that is yet to be stored."""
    try:
        club = new.club if could_be_id(new.club_id or "") else None
        if club and lock:
            club.lock()
    except ObjectDoesNotExist:
        club = None
    if club is None or not (club.listed or club.has_member(user)):
        raise NotFound(_("There is no such club."))
    if not club.has_organiser(user):
        raise Forbidden(_("Only a club’s organisers can make its tournaments."))


def require_unfinished(tournament: Tournament) -> None:
    if tournament.finished_at is not None:
        raise Conflict(OVER)
