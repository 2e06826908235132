"""Log lines, as text or JSON, with secrets blanked: a database error can quote a whole row."""

import json
import logging
import re
from datetime import UTC, datetime

_SECRETS = re.compile(
    r"""(?<=://) [^/@\s]*:[^/\s]* (?=@)                 # a name and password in a URL
      | \b rn_[\w-]{20,}                                # an API token
      | \b [0-9a-fA-F]{64} \b                           # a seed
      | (?: \b[A2-9TJQK][CSHD]\b [ ,']* ){3,}           # cards
      | (?: \b(?:t\d+-[tfs]\d*|deal)\b [ ,']* ){3,}  # a line of moves
      | (?<=DETAIL:) .*                                 # PostgreSQL quoting a row
      | (?<=/reset/key/) [^\s/]+ | (?<=/confirm-email/) [^\s/]+ | (?<=/watch/) \w+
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
