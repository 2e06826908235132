"""What a caller can make the server parse. Read from the schema, so a new route is covered too."""

import json
import re

import pydantic
import pytest

from games.accounts.models import User
from games.play.protocol import _Action
from rouge_noir import api as api_module
from rouge_noir.settings import limits

SCHEMA = json.loads(json.dumps(api_module.api.get_openapi_schema(path_prefix="/api/v1/")))
OPERATIONS = {
    f"{method.upper()} {path}": operation
    for path, methods in SCHEMA["paths"].items()
    for method, operation in methods.items()
}
WITH_BODY = [name for name, operation in OPERATIONS.items() if "requestBody" in operation]


def forms(schema):
    """Each plain form that a value may take, through references and unions."""
    if "$ref" in schema:
        yield from forms(SCHEMA["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    elif branches := [b for key in ("anyOf", "allOf", "oneOf") for b in schema.get(key, [])]:
        for branch in branches:
            yield from forms(branch)
    else:
        yield schema


def unbounded(schema, where):
    for form in forms(schema):
        match form.get("type"):
            case "string" if not {"maxLength", "enum", "const"} & form.keys():
                yield where
            case "array":
                yield from [] if "maxItems" in form else [where]
                yield from unbounded(form["items"], f"{where}[]")
            case "object":
                yield from [where] if form.get("additionalProperties") else []
                for name, field in form.get("properties", {}).items():
                    yield from unbounded(field, f"{where}.{name}")
            case None:
                yield where


def body_of(name):
    return OPERATIONS[name]["requestBody"]["content"]["application/json"]["schema"]


@pytest.fixture
def send(client, db):
    client.force_login(User.objects.create_user("ada"))

    def call(name, body=None, query="", part="x"):
        method, path = name.split()
        url = re.sub(r"{\w+}", part, path.replace("{kind}", "hint")) + query
        return client.generic(method, url, json.dumps(body), "application/json")

    return call


@pytest.fixture
def errors_built(monkeypatch):
    """How many errors Pydantic made for each refused request."""
    counts, convert = [], api_module.api.validation_error_from_error_contexts

    def counting(contexts):
        counts.append(sum(c.pydantic_validation_error.error_count() for c in contexts))
        return convert(contexts)

    monkeypatch.setattr(api_module.api, "validation_error_from_error_contexts", counting)
    return counts


def test_every_string_and_list_that_a_caller_sends_has_a_bound():
    inputs = [(_Action.model_json_schema(), "the game socket")]
    inputs += [(body_of(name), name) for name in WITH_BODY]
    for name, operation in OPERATIONS.items():
        inputs += [(p["schema"], f"{name} {p['name']}") for p in operation["parameters"]]
    assert len(inputs) > 40
    assert [place for schema, where in inputs for place in unbounded(schema, where)] == []


def test_the_check_finds_what_has_no_bound():
    class Loose(pydantic.BaseModel):
        words: list[str] | None
        table: dict[str, int]

    assert list(unbounded(Loose.model_json_schema(), "")) == [".words", ".words[]", ".table"]


@pytest.mark.parametrize("name", WITH_BODY)
def test_many_faults_make_no_more_errors_than_one(name, send, errors_built):
    [body] = forms(body_of(name))
    for field, schema in body["properties"].items():
        for form in forms(schema):
            if form["type"] == "array":
                for length in (form["maxItems"], 100_000):
                    answer = send(name, {field: [None] * length})
                    assert (answer.status_code, len(answer.content) < 200) == (422, True)
    answer = send(name, {f"{'k' * 300}{n}": 0 for n in range(1000)})
    assert answer.status_code == 200 or len(answer.content) < 300
    assert max(errors_built, default=0) <= len(body["properties"])


@pytest.mark.parametrize("name", WITH_BODY)
def test_a_body_is_counted_before_it_is_parsed(name, send, settings, monkeypatch, errors_built):
    settings.RATE_LIMITS = True
    for limit in [limit for limit in dir(limits) if limit.endswith("_PER_HOUR")]:
        setattr(settings, limit, 1)
    monkeypatch.setattr(api_module, "LARGE_BODIES_PER_HOUR", 1)
    [body] = forms(body_of(name))
    bad = {field: {"padding": "x" * 5000} for field in body["properties"]}

    first, second = send(name, bad), send(name, bad)

    assert (first.status_code, second.status_code, len(errors_built)) == (422, 429, 1)
    assert "Try again in" in second.json()["detail"]
    assert int(second["Retry-After"]) > 0


def test_a_refusal_names_the_field_or_the_limit(send):
    def reason(*args, **options):
        answer = send(*args, **options)
        return answer.status_code, answer.json()["detail"]

    hint, games = "POST /api/v1/coach/hint", "GET /api/v1/games"
    assert reason(hint, {"deal": "x" * 201}) == (
        422,
        "deal: String should have at most 200 characters.",
    )
    assert reason(hint, {"deal": 1, "moves": [1] * 5001}) == (422, "A game can have 5,000 actions.")
    assert reason(hint, {"deal": 1, "view": {}}) == (
        422,
        "'view' is not a field here. Use deal, rules, moves.",
    )
    assert reason(games, query="?" + "a&" * 1001) == (422, "A query can have at most 1,000 fields.")
    assert reason(games + "/{id}", part="x" * 201) == (404, "There is nothing at this address.")


def test_the_same_deal_with_a_bad_rules_profile_is_refused(send):
    start = "POST /api/v1/games"
    game = send(start, {"deal": 1, "rules": "classic-1"}).json()["id"]

    refused = send(start, {"same_deal_as": game, "rules": "nonsense"})

    assert refused.status_code == 422
    assert "“nonsense” is not a rules profile" in refused.json()["detail"]
    assert send(start, {"same_deal_as": game, "rules": "standard-1"}).json()["rules"] == "classic-1"
