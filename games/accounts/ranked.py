"""Who may enter the daily challenge and races."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.core.errors import Forbidden
from games.core.text.words import Text


def ranked_obstacle(user: User, *, rated: bool = False) -> "Text | None":
    """Why this player cannot play ranked games, or None if they can. No guest is `rated`."""
    if not user.is_active:
        return _("This account is banned.")
    if user.is_guest and (rated or not settings.GUESTS):
        if rated:
            return _("A rated match needs an account. Keep yours first.")
        return _("This site no longer has guests. Keep your account to play on.")
    if settings.RANKED_NEEDS_EMAIL and not _has_confirmed_address(user):
        return _("Ranked play here needs a confirmed email address. See your Account page.")
    return None


def _has_confirmed_address(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, verified=True).exists())


def require_ranked(user: User, *, rated: bool = False) -> None:
    if obstacle := ranked_obstacle(user, rated=rated):
        raise Forbidden(obstacle)
