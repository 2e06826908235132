"""Who may see a club. To an outsider, a private one is the same as one that never existed."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.clubs.models import Club
from games.core.db.queries import lock_rows
from games.core.errors import Conflict, Forbidden, NotFound
from games.core.ids import could_be_id

_NO_CLUB = _(
    "There is no such club, or it is private. If you are a member, sign in. "
    "If not, ask for its invitation link."
)


def find_club(club_id: str, viewer: User | None) -> Club:
    visible = Club.objects.with_size_and_role(viewer).filter(
        Q(listed=True) | Q(organises__isnull=False)
    )
    club = visible.filter(pk=club_id).first() if could_be_id(club_id) else None
    if club is None:
        raise NotFound(_NO_CLUB, code="no_club")
    return club


def club_inviting(key: str) -> Club:
    key = key.strip(" .,;:!?)>»").lower()  # what a message or a keyboard adds to a link
    open_clubs = Club.objects.filter(closed_at=None)
    club = open_clubs.filter(invitation=key).first() if could_be_id(key) else None
    if club is None:
        raise NotFound(
            _("This invitation has been replaced, or never existed. Ask for the club’s new link.")
        )
    return club


def lock(club: Club) -> None:
    """Every change is made under this lock, and may reach its tournaments."""
    try:
        club.lock()
    except Club.DoesNotExist:
        raise NotFound(_NO_CLUB, code="no_club") from None
    lock_rows(club.tournaments.all())


@contextmanager
def organised_club(club_id: str, organiser: User) -> Iterator[Club]:
    """Find an open club for one of its organisers, and hold its lock in a transaction."""
    club = find_club(club_id, organiser)
    with transaction.atomic():
        lock(club)
        require_open(club)
        if not club.has_organiser(organiser):
            raise Forbidden(_("Only an organiser of the club can do that."))
        yield club


def require_open(club: Club) -> None:
    if club.closed_at:
        raise Conflict(_("This club is closed."))
