"""The one way in which a secret deal becomes public. Several contests may share a deal."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.contests.contest import contest_named
from games.contests.models import Hold
from games.core.errors import Conflict
from games.core.realtime.hub import hub
from games.play.models import Deal, Game


@transaction.atomic
def hold(deal: Deal, mode: str, key: str) -> None:
    """Keep a deal secret for a contest, until that contest releases it."""
    if _locked(deal.pk).is_public:
        raise Conflict(_("This deal is public already, so no contest can be played on it."))
    Hold.objects.create(deal=deal, mode=mode, contest=key)


def holders(mode: str) -> list[str]:
    """List the keys of a mode's contests that have not released their deals."""
    return list(Hold.objects.filter(mode=mode).values_list("contest", flat=True))


@transaction.atomic
def release(mode: str, key: str) -> bool:
    """Return False while one of the contest's games is in play. The last release seals the deal."""
    if Game.objects.filter(mode=mode, contest=key, finished_at=None).exists():
        return False
    if held := Hold.objects.filter(mode=mode, contest=key).first():
        # Two contests that end together would each see the other's hold, but for this lock.
        deal = _locked(held.deal_id)
        held.delete()
        if not deal.holds.exists():
            _seal(deal)
        hub.publish_on_commit(contest_named(mode).topic(key))
    return True


def _seal(deal: Deal) -> None:
    Deal.objects.filter(pk=deal.pk, sealed_at=None).update(sealed_at=timezone.now())
    for mode, key in deal.games.filter(ranked=True).values_list("mode", "contest").distinct():
        hub.publish_on_commit(contest_named(mode).topic(key))


def _locked(deal_id: int) -> Deal:
    return Deal.objects.select_for_update(no_key=True).get(pk=deal_id)
