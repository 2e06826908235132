"""The table of ratings. Banned and deleted accounts are left out."""

from django.db.models import QuerySet
from ninja import Field, Schema

from games.accounts.models import AccountKind, User
from games.contests.ranking import page_ranks
from games.races.models import Rating


class RatedPlayer(Schema):
    rank: int
    player: str
    kind: AccountKind
    rating: int
    matches: int
    wins: int


class RatingTable(Schema):
    entries: list[RatedPlayer]
    total: int
    me: RatedPlayer | None = Field(description="The caller's own row, if they have one.")


def rating_table(viewer: User | None, limit: int, offset: int) -> RatingTable:
    page = list(_rated().select_related("player").order_by("-points", "player")[offset:][:limit])
    ranks = page_ranks([-rating.points for rating in page], offset, _rank(page[0])) if page else []
    entries = [_row(rating, rank) for rating, rank in zip(page, ranks, strict=True)]
    me = rating_of(viewer) if viewer else None
    return RatingTable(entries=entries, total=rating_count(), me=me)


def rating_of(player: User) -> RatedPlayer | None:
    """None until their first quick match has ended."""
    rating = _rated().filter(player=player).select_related("player").first()
    return _row(rating, _rank(rating)) if rating else None


def rating_count() -> int:
    return _rated().count()


def _rated() -> QuerySet[Rating]:
    return Rating.objects.filter(player__is_active=True).exclude(player__kind=AccountKind.DELETED)


def _rank(rating: Rating) -> int:
    return 1 + _rated().filter(points__gt=rating.points).count()


def _row(rating: Rating, rank: int) -> RatedPlayer:
    return RatedPlayer(
        rank=rank,
        player=rating.player.username,
        kind=AccountKind(rating.player.kind),
        rating=rating.points,
        matches=rating.matches,
        wins=rating.wins,
    )
