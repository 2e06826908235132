"""Asks for every page, route and socket that the site has, including those added later."""

import contextlib
import re
import zlib
from itertools import product
from typing import NamedTuple

from django.core.signing import b64_decode
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize
from websockets.exceptions import ConnectionClosed

from rouge_noir.api import api
from rouge_noir.routing import sockets

_PLACES = {"path": "path", "query": "params"}
_MESSAGES = re.compile(r"(?<=rouge_noir_messages=)(\.?)([\w-]+):\w+:[\w-]+")
_PLAINEST = {"integer": 0, "number": 0, "boolean": True, "array": []}


class Input(NamedTuple):
    place: str
    name: str
    schema: dict
    required: bool

    @property
    def plainest(self):
        return self.schema.get("minimum", _PLAINEST.get(self.schema.get("type"), "1"))

    @property
    def takes_text(self):
        forms = self.schema.get("anyOf", [self.schema])
        return any(form.get("type") == "string" and "enum" not in form for form in forms)


class Received(NamedTuple):
    request: str
    status: int
    text: str


def templates(patterns, prefix="/"):
    """Such as `/games/%(game_id)s`."""
    for pattern in patterns:
        for template, _ in normalize(pattern.pattern.regex.pattern)[:1]:
            if isinstance(pattern, URLResolver):
                yield from templates(pattern.url_patterns, prefix + template)
            else:
                yield prefix + template


class Crawler:
    """`values` has what to try for a parameter, by a word in its name; `""` is for any other."""

    def __init__(self, values):
        self.values = values

    def values_for(self, name):
        return next(values for word, values in self.values.items() if word in name)

    def fill(self, template, choices=None):
        names = re.findall(r"%\((\w+)\)s", template)
        wanted = [(choices or {}).get(name) or self.values_for(name) for name in names]
        for values in product(*wanted):
            yield template % dict(zip(names, values, strict=True))

    def pages(self, client, wanted, methods=("GET", "POST")):
        for template in filter(wanted, templates(get_resolver().url_patterns)):
            for path, method in product(self.fill(template), methods):
                # Posting to these would end the session, and they know nothing of games.
                if method == "GET" or not path.startswith("/accounts/"):
                    yield ask(client, method, path)

    def routes(self, client):
        """Each operation at its plainest, then with each value in each input that takes text."""
        for template, method, inputs in operations():
            choices = {each.name: each.schema.get("enum") for each in inputs}
            plain = {"params": {}, "json": {}}
            for each in inputs:
                if each.required and each.place in plain:
                    plain[each.place][each.name] = each.plainest
            variants = [
                plain | {each.place: plain[each.place] | {each.name: value}}
                for each in inputs
                if each.place in plain and each.takes_text
                for value in self.values_for(each.name)
            ]
            for path, variant in product(self.fill(template, choices), [plain, *variants]):
                yield ask(client, method, path, **{k: v for k, v in variant.items() if v})

    def sockets(self, client):
        for template in templates(sockets.routes):
            for path in self.fill(template):
                try:
                    text = first_message(client, path)
                except ConnectionClosed:
                    # The client library loses a refusal if it was too slow to answer the close.
                    text = first_message(client, path)
                yield Received(f"socket {path}", 101, text)


def first_message(client, path):
    with contextlib.closing(client.socket(path)) as connection:
        return connection.raw.recv(30)


def ask(client, method, path, **options):
    answer = client.request(method, path, **options)
    headers = [_MESSAGES.sub(_unpacked, each) for each in answer.headers.values()]
    text = "\n".join([*headers, answer.text])
    return Received(f"{method.upper()} {path} {options or ''}", answer.status_code, text)


def _unpacked(cookie):
    """Packed, a message could hide a secret, and its Base64 could by chance spell a card."""
    is_compressed, data = cookie[1], b64_decode(cookie[2].encode())
    return (zlib.decompress(data) if is_compressed else data).decode()


def operations():
    """From the OpenAPI document: a template, a method and its inputs."""
    document = api.get_openapi_schema()

    def resolved(schema):
        name = schema.get("allOf", [schema])[0].get("$ref", "").rpartition("/")[2]
        return document["components"]["schemas"].get(name, schema)

    for route, methods in document["paths"].items():
        for method, operation in methods.items():
            inputs = [
                Input(_PLACES[each["in"]], each["name"], resolved(each["schema"]), each["required"])
                for each in operation["parameters"]
            ]
            for content in operation.get("requestBody", {}).get("content", {}).values():
                body = resolved(content["schema"])
                inputs += [
                    Input("json", name, resolved(schema), name in body.get("required", ()))
                    for name, schema in body.get("properties", {}).items()
                ]
            yield route.replace("{", "%(").replace("}", ")s"), method, inputs
