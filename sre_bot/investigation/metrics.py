"""What `/metrics` reports about alerts and runs."""

from prometheus_client import Counter, Gauge, Histogram

_BUCKETS = (0.25, 0.5, 1, 2, 5, 10, 20, 40, 80, 160, 320)

ALERTS = Counter("sre_bot_alerts", "Alerts received, by what was done with them.", ["reason"])
RUNS = Counter("sre_bot_runs", "Runs ended.", ["kind", "status"])
ACTIVE = Gauge("sre_bot_runs_active", "Runs that this replica is working on or holds in a queue.", ["queue"])
BRIEF_SECONDS = Histogram("sre_bot_brief_seconds", "From an alert's arrival to its brief.", buckets=_BUCKETS)
ANSWER_SECONDS = Histogram(
    "sre_bot_answer_seconds", "From arrival to the answer.", ["kind"], buckets=_BUCKETS
)
QUERIES = Counter("sre_bot_queries", "Queries of runs that have ended.", ["outcome"])
TOKENS = Counter("sre_bot_model_tokens", "Model tokens of runs that have ended.", ["direction"])
COST = Counter("sre_bot_model_cost_dollars", "Model cost of runs that have ended.")
TAKEN_OVER = Counter("sre_bot_runs_recovered", "Runs picked up after a crash or from a dead replica.")
