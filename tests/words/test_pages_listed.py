import re
from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve

from tests.support.pages import FOR_PLAYERS, FOR_VISITORS, NOT_PAGES

NOT_FOR_PLAYERS = ("api/", "admin/")


def routes(resolver, prefix=""):
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes(each, route) if isinstance(each, URLResolver) else [route]


def test_every_page_is_in_the_pseudo_language_run():
    addresses = [re.sub(r"{\w+}", "1", each) for each in FOR_VISITORS + FOR_PLAYERS + NOT_PAGES]
    listed = {resolve(urlsplit(address).path).route.removeprefix("^") for address in addresses}
    served = {route for route in routes(get_resolver()) if not route.startswith(NOT_FOR_PLAYERS)}

    assert served == listed, "Add the new page to tests/support/pages.py."
