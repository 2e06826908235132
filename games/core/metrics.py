"""Prometheus metrics, for this process. docs/operations.md says what to watch."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

SOCKETS = Gauge("rouge_noir_sockets", "Open sockets")
SLOW_READERS = Counter("rouge_noir_slow_readers", "Sockets and downloads dropped for not reading")
REDIS_DOWN = Gauge("rouge_noir_redis_down", "1 while Redis is configured but out of reach")
RESPONSES = Counter("rouge_noir_responses", "Pages and API calls answered", ["status"])
BUSY = Counter("rouge_noir_busy", "Requests turned away because their queue was full", ["queue"])
ACTION_SECONDS = Histogram(
    "rouge_noir_action_seconds", "From an action's arrival to its commit", buckets=_SECONDS
)
REFUSALS = Counter("rouge_noir_refusals", "Socket messages refused", ["code"])
COMMITS = Counter("rouge_noir_commits", "Commits of batches of moves")
POOL = Gauge("rouge_noir_deals_in_stock", "Proved deals ready for dailies and races")
