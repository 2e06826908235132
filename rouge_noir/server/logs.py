"""Log lines, as text or JSON, with secrets blanked: a database error can quote a whole row."""

import json
import logging
import re
from datetime import UTC, datetime
from http import HTTPStatus

_SECRETS = re.compile(
    r"""(?<=://) [^/@\s]*:[^/\s]* (?=@)                 # a name and password in a URL
      | \b rn_[\w-]{20,}                                # an API token
      | \b [0-9a-fA-F]{64} \b                           # a seed
      | (?: \b[A2-9TJQK][CSHD]\b [ ,']* ){3,}           # cards
      | (?: \b(?:t\d+-[tfs]\d*|deal)\b [ ,']* ){3,}  # a line of moves
      | (?<=DETAIL:) .*                                 # PostgreSQL quoting a row
      | (?<=/reset/key/) [^\s/]+ | (?<=/confirm-email/) [^\s/]+ | (?<=/watch/) \w+
      | (?<=/link/) [^\s/]+ | (?<=[/-]invitations/) \w{14} | (?<=/clubs/join/) \w{14}
      | (?<=/reminder/) \w{14}
    """,
    re.VERBOSE,
)


def _without_secrets(text: str) -> str:
    return _SECRETS.sub("[hidden]", text)


class TextFormat(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _without_secrets(super().format(record))


class JsonFormat(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": _without_secrets(record.getMessage()),
        }
        if record.exc_info:
            line["exception"] = _without_secrets(self.formatException(record.exc_info))
        return json.dumps(line)


class FaultsOnly(logging.Filter):
    """Django logs each 503 as an error, and some bad requests with a traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        status = getattr(record, "status_code", None)
        if status == HTTPStatus.BAD_REQUEST:
            record.exc_info = None
        # Every 503 is one of our refusals, and an outage has a line of its own.
        return status != HTTPStatus.SERVICE_UNAVAILABLE
