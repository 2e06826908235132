"""Logs go to standard error."""

from rouge_noir.settings import environment

_LEVEL = environment.choice("ROUGE_NOIR_LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOG_FORMAT = environment.choice("ROUGE_NOIR_LOG_FORMAT", "text", "json")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "rouge_noir.server.logs.TextFormat"},
        "json": {"()": "rouge_noir.server.logs.JsonFormat"},
    },
    "filters": {"faults": {"()": "rouge_noir.server.logs.FaultsOnly"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT, "filters": ["faults"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "games": {"level": _LEVEL},
        "rouge_noir": {"level": _LEVEL},
        "rouge_noir.hosting.data_folder": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
    },
}
