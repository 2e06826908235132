"""What the API's description adds to its routes: their errors, and the sockets' reference."""

from http.client import responses
from pathlib import Path
from typing import Any

from ninja import NinjaAPI, Schema
from ninja.openapi.schema import OpenAPISchema
from ninja.responses import codes_4xx

REFERENCE = Path(__file__).with_name("sockets.md")
_STATUSES = sorted(codes_4xx | {413, 422, 503})
_CONTENT = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}


class Problem(Schema):
    detail: str


class DocumentedAPI(NinjaAPI):
    """Adds the errors afterwards. On the routes, each would be a model that slows starting down."""

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["Problem"] = Problem.model_json_schema()
        for path in schema["paths"].values():
            for operation in path.values():
                for status in _STATUSES:
                    problem = {"description": responses[status], "content": _CONTENT}
                    operation["responses"].setdefault(status, problem)
        return schema


def folded_reference() -> str:
    """Folded, so that the routes stay on the docs page's first screen."""
    text = REFERENCE.read_text(encoding="utf-8").removeprefix("# Sockets\n")
    summary = "<summary><b>Sockets: every address, message and close code</b></summary>"
    return f"<details>{summary}\n\n{text}\n</details>"
