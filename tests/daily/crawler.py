"""Asks for every page, route and socket that the site has, including those added later."""

import io
import zipfile
from itertools import product
from typing import NamedTuple

from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from rouge_noir.api import api
from rouge_noir.socket_urls import sockets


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

    def fill(self, template):
        names = [part.partition(")")[0] for part in template.split("%(")[1:]]
        for values in product(*map(self.values_for, names)):
            yield template % dict(zip(names, values, strict=True))

    def pages(self, client, wanted, methods=("GET", "POST")):
        for template in filter(wanted, templates(get_resolver().url_patterns)):
            for path, method in product(self.fill(template), methods):
                # Posting to these would end the session, and they know nothing of games.
                if method == "GET" or not path.startswith("/accounts/"):
                    yield ask(client, method, path)

    def routes(self, client):
        """Each operation bare, then with each value in each of its text parameters and fields."""
        schema = api.get_openapi_schema()
        for route, operations in schema["paths"].items():
            paths = list(self.fill(route.replace("{", "%(").replace("}", ")s")))
            for path, (method, operation) in product(paths, operations.items()):
                yield ask(client, method, path)
                for place, name in _inputs(operation, schema["components"]["schemas"]):
                    for value in self.values_for(name):
                        yield ask(client, method, path, **{place: {name: value}})

    def sockets(self, client):
        for template in templates(sockets.routes):
            for path in self.fill(template):
                connection = client.socket(path)
                yield Received(f"socket {path}", 101, connection.raw.recv(30))
                connection.close()


def ask(client, method, path, **options):
    answer = client.request(method, path, **options)
    body = answer.content
    if zipfile.is_zipfile(io.BytesIO(body)):
        archive = zipfile.ZipFile(io.BytesIO(body))
        body = b"\n".join(archive.read(name) for name in archive.namelist())
    text = "\n".join([*answer.headers.values(), body.decode(errors="replace")])
    return Received(f"{method.upper()} {path} {options or ''}", answer.status_code, text)


def _inputs(operation, schemas):
    fields = [
        ("params", parameter["name"], parameter["schema"])
        for parameter in operation.get("parameters", [])
        if parameter["in"] == "query"
    ]
    for name, model in schemas.items():
        if f"/{name}'" in str(operation.get("requestBody")):
            fields += [("json", *field) for field in model.get("properties", {}).items()]
    return [
        (place, name)
        for place, name, kind in fields
        if any(form.get("type") == "string" for form in kind.get("anyOf", [kind]))
    ]
