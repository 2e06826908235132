"""Tags for a page that people pass on: its QR code, its preview and its typed address."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
from django import template
from django.templatetags.static import static

from games.core.http.network import is_this_machine, shared_url

register = template.Library()


@register.inclusion_tag("site/qr_code.html", takes_context=True)
def qr_code(context: template.Context, path: str) -> dict[str, str]:
    """A code that would send a phone to itself is left out."""
    url = shared_url(context["request"], path)
    if is_this_machine(urlsplit(url).hostname or ""):
        return {}
    return {"image": _picture_of(url)}


@lru_cache(maxsize=128)
def _picture_of(url: str) -> str:
    """Drawing one costs more than the rest of its page, which a whole hall may open."""
    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", omitsize=True)


@register.inclusion_tag("site/link_preview.html", takes_context=True)
def link_preview(context: template.Context, title: str, description: str) -> dict[str, str]:
    request = context["request"]
    return {
        "title": title,
        "description": description,
        "url": shared_url(request, request.path),
        "image": shared_url(request, static("img/site/preview.jpg")),
    }


@register.simple_tag(takes_context=True)
def typed_address(context: template.Context, path: str) -> str:
    """Gives the address as someone would copy it from a screen."""
    return shared_url(context["request"], path).partition("://")[2]
