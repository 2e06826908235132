"""OpenAPI cannot describe sockets, so the API's description carries their reference."""

from pathlib import Path

REFERENCE = Path(__file__).with_name("sockets.md")


def folded_reference() -> str:
    """Folded, so that the routes stay on the docs page's first screen."""
    text = REFERENCE.read_text(encoding="utf-8").removeprefix("# Sockets\n")
    summary = "<summary><b>Sockets: every address, message and close code</b></summary>"
    return f"<details>{summary}\n\n{text}\n</details>"
