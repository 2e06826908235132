"""What must hold for a club. Its tables store nothing: they are worked out from audited games."""

from collections.abc import Iterator
from itertools import pairwise

from django.db import transaction

from games.accounts.models import AccountKind
from games.clubs.models import Club


def club_faults() -> Iterator[str]:
    """Yield the faults as sentences, which give a club's id and not its name."""
    for club_id in list(Club.objects.order_by("pk").values_list("pk", flat=True)):
        with transaction.atomic():
            club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
            found = [*_in_its_members(club), *_in_its_seasons(club)] if club else []
        yield from (f"Club {club_id}: {fault}." for fault in found)


def _in_its_members(club: Club) -> Iterator[str]:
    if (heir := club.heirs().first()) and not heir.organiser:
        yield "it has no organiser"
    if club.memberships.filter(player__kind=AccountKind.DELETED).exists():
        yield "a deleted account is a member"
    if club.memberships.filter(player__in=club.removals.values("player")).exists():
        yield "a removed player is a member"


def _in_its_seasons(club: Club) -> Iterator[str]:
    seasons = list(club.seasons.order_by("number"))
    if not (
        seasons
        and seasons[0].started_at <= club.created_at
        and all(earlier.ended_at == later.started_at for earlier, later in pairwise(seasons))
        and seasons[-1].ended_at is None
    ):
        yield "its seasons leave a gap or overlap"
