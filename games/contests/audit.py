"""The one audit: a game against its log, its terms and its deal, then against its contest."""

from collections.abc import Iterator

from django.conf import settings
from django.db.models import Exists, OuterRef

from games.contests.contest import Contest, contest_named
from games.contests.models import Hold
from games.play.audit import log_differences
from games.play.models import Deal, Game


def differences(game: Game) -> list[str]:
    """List what differs, in sentences that give away no card."""
    if game.deal is None:
        return []
    if (found := log_differences(game)) or game.mode not in settings.CONTESTS:
        return found
    contest = contest_named(game.mode)
    found = list(contest.audit(game))
    return [*found, *_in_the_terms(game, contest)] if contest.terms["ranked"] else found


def _in_the_terms(game: Game, contest: Contest) -> Iterator[str]:
    if any(getattr(game, term) != value for term, value in contest.terms.items()):
        yield "its terms are not those of its contest"
    held = Exists(Hold.objects.filter(deal=OuterRef("pk")))
    deal = Deal.objects.annotate(held=held).get(games=game)
    if deal.is_public and (deal.held or not contest.is_over(game.contest)):
        yield "its deal was sealed before its contest ended"
    elif not (deal.is_public or deal.held):
        yield "its deal was not sealed when its contest ended"
