"""The table of ratings. Banned and deleted accounts are left out."""

from django.db.models import OuterRef, QuerySet, Subquery
from ninja import Field, Schema

from games.accounts.models import AccountKind, User
from games.contests.models import Format
from games.contests.ranking import page_ranks
from games.contests.ratings import PROVISIONAL_MATCHES
from games.contests.schemas import Summary
from games.play.kinds import Among, PlayerKind, kind_of
from games.races.models import Rating


class RatedPlayer(Summary):
    rank: int
    player: str
    kind: PlayerKind
    rating: int
    provisional: bool = Field(description=f"Until {PROVISIONAL_MATCHES} matches are played.")
    matches: int
    wins: int


class RatingTable(Schema):
    entries: list[RatedPlayer]
    total: int
    me: RatedPlayer | None = Field(description="The caller's own row, if they have one.")


def rating_table(
    viewer: User | None, limit: int, offset: int, format: Format, among: Among
) -> RatingTable:
    ratings = _rated(format, among).order_by("-points", "player", "among")
    page = list(ratings[offset:][:limit])
    top = _rank(page[0], among) if page else 1
    ranks = page_ranks([-rating.points for rating in page], offset, top)
    entries = [_row(rating, rank) for rating, rank in zip(page, ranks, strict=True)]
    me = rating_of(viewer, format, among) if viewer else None
    return RatingTable(entries=entries, total=rating_count(format, among), me=me)


def rating_of(player: User, format: Format, among: Among) -> RatedPlayer | None:
    """Return None until their first quick match has ended, and of two the one that moved last."""
    changes = player.rating_changes.filter(format=format, among=OuterRef("among"), void=False)
    last = Subquery(changes.order_by("-pk").values("pk")[:1])
    rating = _rated(format, among).filter(player=player).order_by(last.desc()).first()
    return _row(rating, _rank(rating, among)) if rating else None


def rating_count(format: Format, among: Among) -> int:
    return _rated(format, among).count()


def _rated(format: str, among: Among) -> QuerySet[Rating]:
    active = Rating.objects.filter(format=format, player__is_active=True)
    if among != Among.ALL:
        active = active.filter(among=among)
    return active.exclude(player__kind=AccountKind.DELETED).select_related("player")


def _rank(rating: Rating, among: Among) -> int:
    return 1 + _rated(rating.format, among).filter(points__gt=rating.points).count()


def _row(rating: Rating, rank: int) -> RatedPlayer:
    return RatedPlayer.of(
        rating,
        rank=rank,
        player=rating.player.username,
        kind=kind_of(rating.player.kind, rating.among == Among.PROGRAMS),
        rating=rating.points,
        provisional=rating.is_provisional,
    )
