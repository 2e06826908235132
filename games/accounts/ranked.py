"""Who may enter the daily challenge and races."""

from allauth.account.models import EmailAddress
from django.conf import settings

from games.accounts.models import User
from games.core.errors import Forbidden


def ranked_obstacle(user: User) -> str | None:
    """Why this player cannot play ranked games, or None if they can."""
    if not user.is_active:
        return "This account is banned."
    confirmed = EmailAddress.objects.filter(user=user, verified=True)
    if settings.RANKED_NEEDS_EMAIL and not confirmed.exists():
        return "Ranked play here needs a confirmed email address. See your Account page."
    return None


def require_ranked(user: User) -> None:
    if obstacle := ranked_obstacle(user):
        raise Forbidden(obstacle)
