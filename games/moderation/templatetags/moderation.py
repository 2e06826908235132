"""What every page shows of moderation: the queue's length to staff, a decision to its player."""

from django import template

from games.moderation import queue, wording
from games.moderation.access import may_moderate
from games.moderation.models import Decision
from games.moderation.notifications import first_unread

register = template.Library()

register.filter("for_staff", wording.for_staff)
register.filter("for_player", wording.for_player)


@register.simple_tag(takes_context=True)
def cases_waiting(context: template.Context) -> int | None:
    """None for someone who may not moderate."""
    return queue.count_waiting() if may_moderate(context.get("user")) else None


@register.simple_tag(takes_context=True)
def decisions_to_tell(context: template.Context) -> list[Decision]:
    if "user" not in context:  # an error page
        return []
    return first_unread(context["request"])
