"""Everything that staff can decide, from the moderation page and the admin alike.

Each function locks what it changes and looks again, so a repeat, or a second member of staff at
the same moment, finds nothing to do and gets None.
"""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.accounts import links, naming
from games.accounts.models import AccountKind, User
from games.accounts.player_data import lock_players
from games.contests.contest import set_held, set_struck
from games.core.errors import Conflict, Forbidden
from games.core.realtime.feeds import refresh_every_feed
from games.fair_play.models import Flag
from games.moderation.models import OPPOSITES, Decision, Kind, Reason, Report
from games.play.models import Game

STAFF_ARE_NOT_BANNED = _("Staff were left alone. Remove their staff status first.")


@transaction.atomic
def clear_flag(staff: User, game: Game) -> Decision | None:
    """The result is taken as the player's own. If it was held, it joins the tables."""
    game = _locked_game(game)
    if (flag := _open_flag(game)) is None:
        return None
    decision = _record(Kind.CLEAR, staff, game.player, game=game, flag=flag, was_held=game.held)
    if game.held:
        set_held(game, False)
    return decision


@transaction.atomic
def clear_reports(staff: User, player: User, reason: str, *, up_to: int) -> Decision | None:
    """`up_to` is the id of the last report that staff saw. Any later one stays open."""
    player = _locked_player(player)
    seen = player.reports.filter(reason=reason, settled_by=None, pk__lte=up_to)
    if not seen.exists():
        return None
    decision = _record(Kind.CLEAR, staff, player)
    seen.update(settled_by=decision)
    return decision


@transaction.atomic
def strike(staff: User, game: Game) -> Decision | None:
    game = _locked_game(game)
    if not game.ranked or game.player.kind == AccountKind.COMPUTER:
        raise Forbidden(_("Only a player’s ranked game can be struck."))
    if game.struck:
        return None
    decision = _record(Kind.STRIKE, staff, game.player, game=game, flag=_open_flag(game))
    set_struck(game, True)
    return decision


@transaction.atomic
def restore(staff: User, game: Game) -> Decision | None:
    """A result that was held before it was struck is held still, and its flag opens again."""
    game = _locked_game(game)
    if not game.struck:
        return None
    set_struck(game, False)
    return _reverse(Kind.STRIKE, staff, game.player, game=game)


@transaction.atomic
def ban(staff: User, player: User) -> Decision | None:
    player = _locked_player(player)
    if player.is_staff:
        raise Forbidden(STAFF_ARE_NOT_BANNED)
    if not player.is_active:
        return None
    player.is_active = False
    player.save(update_fields=["is_active"])
    decision = _record(Kind.BAN, staff, player)
    player.reports.filter(settled_by=None).update(settled_by=decision)
    return decision


@transaction.atomic
def unban(staff: User, player: User) -> Decision | None:
    player = _locked_player(player)
    if player.is_active:
        return None
    player.is_active = True
    player.save(update_fields=["is_active"])
    return _reverse(Kind.BAN, staff, player)


@transaction.atomic
def rename(staff: User, player: User, *, old: str, new: str) -> Decision | None:
    """`old` is the name that staff saw. `new` has been validated."""
    player = _locked_player(player)
    if player.username != old or old == new:
        return None
    _require_may_rename(staff, player)
    naming.rename(player, new)
    decision = _record(Kind.RENAME, staff, player, old_name=old, new_name=new)
    player.reports.filter(reason=Reason.NAME, settled_by=None).update(settled_by=decision)
    return decision


@transaction.atomic
def give_reset_link(staff: User, player: User) -> str:
    """Give the link's path, which cannot be read again."""
    player = _locked_player(player)
    if player.kind != AccountKind.PERSON or not player.is_active:
        raise Forbidden(_("Only a member who is not banned can be given a reset link."))
    if not links.may_reset(staff, player):
        raise Forbidden(
            _("You cannot give a reset link for your own account, or for one with more rights.")
        )
    path = links.make_reset_link(staff, player)
    _record(Kind.RESET_LINK, staff, player)
    return path


@transaction.atomic
def undo(staff: User, decision: Decision) -> Decision | None:
    """Put things back as they were, and return what it settled to the queue."""
    game = decision.game and _locked_game(decision.game)
    player = _locked_player(decision.player)
    if not Decision.objects.filter(pk=decision.pk, kind__in=OPPOSITES, undoing=None).exists():
        return None
    if decision.kind == Kind.BAN:
        return unban(staff, player)
    if decision.kind == Kind.RENAME:
        return _rename_back(staff, player, decision)
    if decision.kind == Kind.RESET_LINK:
        return _end_link(staff, player, decision)
    if game and decision.kind == Kind.STRIKE:
        return restore(staff, game)
    if game and game.struck:
        raise Conflict(_("This result has been struck since. Undo that first."))
    if game and decision.was_held:
        set_held(game, True)
    return _reverse(Kind.CLEAR, staff, player, decision, game=game, was_held=decision.was_held)


def _end_link(staff: User, player: User, decision: Decision) -> Decision:
    is_latest = decision == player.decisions.filter(kind=Kind.RESET_LINK).latest("pk")
    if not (is_latest and links.reset_links(player).delete()[0]):
        raise Conflict(_("That link no longer works. It was used or replaced, or has expired."))
    return _reverse(Kind.RESET_LINK, staff, player, decision)


def _rename_back(staff: User, player: User, decision: Decision) -> Decision:
    _require_may_rename(staff, player)
    if decision != _standing(Kind.RENAME, player):
        raise Conflict(_("This player has been renamed again since. Undo that first."))
    names = {"old_name": player.username, "new_name": decision.old_name}
    naming.rename(player, decision.old_name)
    return _reverse(Kind.RENAME, staff, player, decision, **names)


def _require_may_rename(staff: User, player: User) -> None:
    if player.is_deleted:
        raise Conflict(_("This player has deleted their account."))
    if player.is_staff and not staff.is_superuser:
        raise Forbidden(_("Only an administrator can rename a member of staff."))


def _standing(kind: Kind, player: User, game: Game | None = None) -> Decision | None:
    """There is none for a ban or a strike from before they were recorded."""
    return player.decisions.filter(kind=kind, game=game, undoing=None).order_by("pk").last()


def _reverse(
    kind: Kind, staff: User, player: User, undone: Decision | None = None, **facts: Any
) -> Decision:
    if undone := undone or _standing(kind, player, facts.get("game")):
        Report.objects.filter(settled_by=undone).update(settled_by=None)
        Flag.objects.filter(pk=undone.flag_id or 0).update(settled_at=None)
    return _record(OPPOSITES[kind], staff, player, undoes=undone, **facts)


def _record(kind: Kind, staff: User, player: User, **facts: Any) -> Decision:
    decision = Decision(kind=kind, staff=staff, player=player, **facts)
    if decision.concerns_player:
        # The player is told only how a thing now stands.
        superseded = player.decisions.filter(game=decision.game)
        if decision.game is None:
            pair = next(pair for pair in OPPOSITES.items() if kind in pair)
            superseded = superseded.filter(kind__in=pair)
        superseded.update(unread=False)
        decision.unread = True
    decision.save()
    Flag.objects.filter(pk=decision.flag_id or 0).update(settled_at=decision.made_at)
    refresh_every_feed()
    return decision


def _open_flag(game: Game) -> Flag | None:
    return Flag.objects.filter(game=game, settled_at=None).first()


def _locked_game(game: Game) -> Game:
    lock_players(game.player_id)
    return Game.objects.select_for_update(no_key=True).get(pk=game.pk)


def _locked_player(player: User) -> User:
    User.objects.lock(player.pk)
    return User.objects.get(pk=player.pk)
