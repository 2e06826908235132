"""Who may enter the daily challenge and races."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.core.errors import Forbidden
from games.core.words import Text


def ranked_obstacle(user: User) -> "Text | None":
    """Why this player cannot play ranked games, or None if they can."""
    if not user.is_active:
        return _("This account is banned.")
    confirmed = EmailAddress.objects.filter(user=user, verified=True)
    if settings.RANKED_NEEDS_EMAIL and not confirmed.exists():
        return _("Ranked play here needs a confirmed email address. See your Account page.")
    return None


def require_ranked(user: User) -> None:
    if obstacle := ranked_obstacle(user):
        raise Forbidden(obstacle)
