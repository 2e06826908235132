"""A bound on request bodies. daphne would keep any size in memory before Django can refuse it."""

from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django reads forms; Twisted would read them too, on the event loop.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        """Keeps just enough for Django to see that the body is too long."""
        room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1 - self.content.tell()
        super().handleContentChunk(data[:room])


def bound_uploads(factory: Any) -> None:
    """Of daphne's HTTP factory, which has no setting for its class of request."""
    build = factory.buildProtocol

    def build_bounded(address: Any) -> Any:
        protocol = build(address)
        protocol.requestFactory = _BoundedRequest
        return protocol

    factory.buildProtocol = build_bounded
