"""Who may see a tournament, run it and play in it. Every page, route and socket asks here."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.names import plain_name
from games.accounts.ranked import ranked_obstacle
from games.core.db.prepared import first, prepared
from games.core.db.queries import lock_rows
from games.core.errors import Conflict, Forbidden, NotFound
from games.core.ids import could_be_id
from games.core.text.words import Text
from games.tournaments.models import CODE_LENGTH, Entrant, Tournament

NO_SUCH = _(
    "There is no such tournament, or it belongs to a private club. If you are a member, sign in."
)
OVER = _("This tournament is over.")


def tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.select_related("club", "current")


@prepared
def _with_id(tournament_id: str) -> QuerySet[Tournament]:
    return tournaments().filter(pk=tournament_id)


@prepared
def _entries(tournament: Tournament, player: User) -> QuerySet[Entrant]:
    return tournament.entrants.filter(player=player).select_related("player")


@prepared
def _among_organisers(tournament: Tournament, user: User) -> QuerySet[User, int]:
    return User.objects.filter(organised=tournament, pk=user.pk).values_list("pk", flat=True)


def entrant_in(tournament: Tournament, player: User) -> Entrant | None:
    return first(_entries(tournament, player))


def is_named_organiser(tournament: Tournament, user: User) -> bool:
    return bool(_among_organisers(tournament, user))


def find(tournament_id: str) -> Tournament:
    """Whoever asks: check with `can_see` before showing it."""
    found = first(_with_id(tournament_id)) if could_be_id(tournament_id) else None
    if found is None:
        raise NotFound(NO_SUCH, code="no_tournament")
    return found


def locked(tournament_id: str) -> Tournament:
    """Until the transaction ends. It is read after the lock, so its round is up to date too."""
    lock_rows(Tournament.objects.filter(pk=tournament_id))
    return find(tournament_id)


def visible(tournament_id: str, viewer: User | None) -> Tournament:
    tournament = find(tournament_id)
    if not can_see(tournament, viewer):
        raise NotFound(NO_SUCH, code="no_tournament")
    return tournament


def with_code(typed: str, viewer: User | None) -> Tournament:
    """In any case, and with any spaces or dashes. The caller limits how often one may try."""
    code = "".join(filter(str.isalnum, plain_name(typed[:100]))).upper()
    found = tournaments().filter(code=code).first() if len(code) == CODE_LENGTH else None
    if found is None or not can_see(found, viewer):
        raise NotFound(
            _(
                "No tournament has this code. If it is a club’s, scan its QR code, "
                "or sign in if you are a member."
            )
        )
    return found


def can_see(tournament: Tournament, viewer: User | None) -> bool:
    club = tournament.club
    return club is None or not tournament.is_secret or club.has_member(viewer)


def organises(tournament: Tournament, user: User | None) -> bool:
    if user is None:
        return False
    runs_club = tournament.club is not None and tournament.club.has_organiser(user)
    return runs_club or is_named_organiser(tournament, user)


def organised(tournament_id: str, user: User) -> Tournament:
    tournament = visible(tournament_id, user)
    if not organises(tournament, user):
        raise Forbidden(_("Only an organiser of this tournament can do that."))
    return tournament


def obstacle(tournament: Tournament, user: User, by_program: bool = False) -> "Text | None":
    """Why this player cannot play in it, or None."""
    if tournament.club is not None and not tournament.club.has_member(user):
        return _("This tournament is for the members of its club.")
    if user.is_guest and not tournament.guests:
        return _("This tournament needs an account. Add a password to keep yours.")
    if by_program and not tournament.programs:
        return _("Programs cannot play in this tournament.")
    if (entrant := entrant_in(tournament, user)) and entrant.removed:
        return _("An organiser has removed you from this tournament.")
    return ranked_obstacle(user)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.finished_at is not None:
        raise Conflict(OVER)
