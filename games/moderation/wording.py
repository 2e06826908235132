"""A decision in words: for the record that staff read, and for the player whom it concerns."""

from django.utils.translation import gettext_lazy as _

from games.core.text.words import Text, filled
from games.moderation.models import Decision, Kind

_FOR_STAFF: dict[str, Text] = {
    Kind.CLEAR: _("Cleared the flag on “%(game)s”."),
    Kind.REOPEN: _("Reopened the flag on “%(game)s”."),
    Kind.STRIKE: _("Struck the result of “%(game)s”."),
    Kind.RESTORE: _("Restored the result of “%(game)s”."),
    Kind.BAN: _("Banned the account."),
    Kind.UNBAN: _("Lifted the ban."),
    Kind.RENAME: _("Changed the name from “%(old)s” to “%(new)s”."),
    Kind.RENAME_BACK: _("Changed the name back from “%(old)s” to “%(new)s”."),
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
}


def for_staff(decision: Decision) -> Text:
    wordings = _FOR_STAFF if decision.game_id else _FOR_STAFF | _ABOUT_REPORTS
    return _with_facts(wordings[decision.kind], decision)


def for_player(decision: Decision) -> Text:
    return _with_facts(_FOR_PLAYER[decision.kind], decision)


def _with_facts(sentence: Text, decision: Decision) -> Text:
    names = {"name": decision.player, "old": decision.old_name, "new": decision.new_name}
    return filled(sentence, game=decision.game, **names)
