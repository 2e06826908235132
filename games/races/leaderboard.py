"""The table of ratings. Banned and deleted accounts are left out."""

from django.db.models import QuerySet
from ninja import Field, Schema

from games.accounts.models import AccountKind, User
from games.contests.ranking import page_ranks
from games.races.formats import Format
from games.races.models import PROVISIONAL_MATCHES, Rating


class RatedPlayer(Schema):
    rank: int
    player: str
    kind: AccountKind
    rating: int
    provisional: bool = Field(description=f"Until {PROVISIONAL_MATCHES} matches are played.")
    matches: int
    wins: int


class RatingTable(Schema):
    entries: list[RatedPlayer]
    total: int
    me: RatedPlayer | None = Field(description="The caller's own row, if they have one.")


def rating_table(
    viewer: User | None, limit: int, offset: int, format: Format = Format.FULL
) -> RatingTable:
    ratings = _rated(format).select_related("player").order_by("-points", "player")
    page = list(ratings[offset:][:limit])
    ranks = page_ranks([-rating.points for rating in page], offset, _rank(page[0])) if page else []
    entries = [_row(rating, rank) for rating, rank in zip(page, ranks, strict=True)]
    me = rating_of(viewer, format) if viewer else None
    return RatingTable(entries=entries, total=rating_count(format), me=me)


def rating_of(player: User, format: Format = Format.FULL) -> RatedPlayer | None:
    """None until their first quick match has ended."""
    rating = _rated(format).filter(player=player).select_related("player").first()
    return _row(rating, _rank(rating)) if rating else None


def rating_count(format: Format = Format.FULL) -> int:
    return _rated(format).count()


def _rated(format: str) -> QuerySet[Rating]:
    active = Rating.objects.filter(format=format, player__is_active=True)
    return active.exclude(player__kind=AccountKind.DELETED)


def _rank(rating: Rating) -> int:
    return 1 + _rated(rating.format).filter(points__gt=rating.points).count()


def _row(rating: Rating, rank: int) -> RatedPlayer:
    return RatedPlayer(
        rank=rank,
        player=rating.player.username,
        kind=AccountKind(rating.player.kind),
        rating=rating.points,
        provisional=rating.is_provisional,
        matches=rating.matches,
        wins=rating.wins,
    )
