"""What the checks keep about a player: its download, its erasure and its expiry."""

from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.forms import model_to_dict
from django.utils import timezone

from games.accounts.models import AccountKind, User
from games.accounts.player_data import PlayerData, register
from games.fair_play.browsers import MARK_DAYS
from games.fair_play.evidence import Code
from games.fair_play.models import BrowserMark, Check, Flag

CHECK_DAYS = 90


@register
class FairPlayData(PlayerData):
    def export(self, player: User) -> dict[str, Any]:
        flags = Flag.objects.filter(game__player=player).select_related("game__deal").order_by("pk")
        checks = Check.objects.filter(game__player=player, due_at=None).select_related("game__deal")
        counts = ("game", "choices", "agreed", "rows", "luck")
        marks = BrowserMark.objects.filter(game__player=player).order_by("seen_on")
        section = {
            "browser_marks": list(marks.values("digest", "seen_on", "game")),
            # `luck` is worked out from hidden cards, so it waits for the seal.
            "checks": [
                model_to_dict(check, counts)
                for check in checks.order_by("pk")
                if check.game.is_sealed
            ],
            "flags": list(map(_own_flag, flags)),
        }
        return {"fair_play": section}

    def erase(self, player: User) -> None:
        """A held result stays held, and a browser that has seen a secret deal still has."""
        _on_sealed_deals().filter(game__player=player).delete()
        Check.objects.filter(game__player=player).delete()
        Flag.objects.filter(game__player=player).delete()


def _own_flag(flag: Flag) -> dict[str, Any]:
    """Its evidence leaves out another account's game and, until the seal, what rests on `luck`."""
    evidence = [
        {name: value for name, value in found.items() if name != "earlier"}
        for found in flag.evidence
        if flag.game.is_sealed or found["code"] != Code.FORESIGHT
    ]
    fields = model_to_dict(flag, ("game", "automatic", "created_at", "settled_at"))
    return {**fields, "evidence": evidence}


def forget_old_marks_and_checks() -> None:
    now = timezone.now()
    is_old = Q(seen_on__lte=now.date() - timedelta(MARK_DAYS))
    _on_sealed_deals().filter(is_old | Q(game__player__kind=AccountKind.DELETED)).delete()
    Check.objects.filter(created_at__lt=now - timedelta(CHECK_DAYS)).delete()


def _on_sealed_deals() -> QuerySet[BrowserMark]:
    return BrowserMark.objects.filter(game__deal__sealed_at__isnull=False)
