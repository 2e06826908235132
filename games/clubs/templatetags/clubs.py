from datetime import datetime

from django import template
from django.utils.html import format_html

from games.core.text.words import day

register = template.Library()


@register.filter
def moment(when: datetime, style: str = "time") -> str:
    """The day in UTC, until js/pages/moments.js puts it in the reader's own time zone."""
    element = '<time data-moment="{}" datetime="{}">{}</time>'
    return format_html(element, style, when.isoformat(), day(when.date()))
