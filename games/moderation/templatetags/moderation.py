"""What pages show of moderation: the queue's length, and a decision to staff or its player."""

from django import template
from django.utils.translation import gettext_lazy as _

from games.accounts.links import may_reset
from games.core.text.words import Text, filled
from games.moderation import queue
from games.moderation.access import may_moderate
from games.moderation.models import Decision, Kind
from games.moderation.notifications import first_unread

register = template.Library()

_FOR_STAFF: dict[str, Text] = {
    Kind.CLEAR: _("Cleared the flag on “%(game)s”."),
    Kind.REOPEN: _("Reopened the flag on “%(game)s”."),
    Kind.STRIKE: _("Struck the result of “%(game)s”."),
    Kind.RESTORE: _("Restored the result of “%(game)s”."),
    Kind.BAN: _("Banned the account."),
    Kind.UNBAN: _("Lifted the ban."),
    Kind.RENAME: _("Changed the name from “%(old)s” to “%(new)s”."),
    Kind.RENAME_BACK: _("Changed the name back from “%(old)s” to “%(new)s”."),
    Kind.RESET_LINK: _("Gave a link that resets the password."),
    Kind.END_LINK: _("Withdrew the reset link."),
}
_ABOUT_REPORTS: dict[str, Text] = {
    Kind.CLEAR: _("Cleared the reports."),
    Kind.REOPEN: _("Reopened the reports."),
}
_FOR_PLAYER: dict[str, Text] = {
    Kind.CLEAR: _("Staff have looked at your result in “%(game)s”. It is no longer held."),
    Kind.REOPEN: _("Your result in “%(game)s” is held again, until staff have looked at it."),
    Kind.STRIKE: _("Staff have struck your result in “%(game)s”. It no longer counts."),
    Kind.RESTORE: _("Your result in “%(game)s” is no longer struck."),
    Kind.BAN: _("Staff have banned the account “%(name)s”, so you are signed out."),
    Kind.UNBAN: _("The ban on your account is lifted."),
    Kind.RENAME: _("Staff have changed your name from “%(old)s” to “%(new)s”."),
    Kind.RENAME_BACK: _("Your name is “%(new)s” again."),
    Kind.RESET_LINK: _("Staff have made a link that resets your password."),
    Kind.END_LINK: _("Staff have withdrawn the link that would reset your password."),
}


register.filter(may_reset)


@register.filter
def for_staff(decision: Decision) -> Text:
    wordings = _FOR_STAFF if decision.game_id else _FOR_STAFF | _ABOUT_REPORTS
    return _with_facts(wordings[decision.kind], decision)


@register.filter
def for_player(decision: Decision) -> Text:
    return _with_facts(_FOR_PLAYER[decision.kind], decision)


def _with_facts(sentence: Text, decision: Decision) -> Text:
    names = {"name": decision.player, "old": decision.old_name, "new": decision.new_name}
    return filled(sentence, game=decision.game, **names)


@register.simple_tag(takes_context=True)
def cases_waiting(context: template.Context) -> int | None:
    """None for someone who may not moderate."""
    return queue.count_waiting() if may_moderate(context.get("user")) else None


@register.simple_tag(takes_context=True)
def decisions_to_tell(context: template.Context) -> list[Decision]:
    if "user" not in context:  # an error page
        return []
    return first_unread(context["request"])
