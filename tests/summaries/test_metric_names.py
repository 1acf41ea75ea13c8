import pytest

from sre_bot.summaries.metric_names import measured_by


@pytest.mark.parametrize(
    ("query", "unit", "name"),
    [
        ("p99:trace.http.request{service:cart,env:prod}", "s", "p99 latency"),
        (
            "histogram_quantile(0.9, sum by (le) (rate(http_duration_seconds_bucket[5m]))) > 1",
            None,
            "p90 latency",
        ),
        ("p95:upload.size{service:cart}", "bytes", "`p95:upload.size`"),
        ('max by (queue) (jobs_waiting{queue="mail"}) > 100', None, "`jobs_waiting`"),
        ("sum:orders.placed{env:prod} by {shop}.as_count()", None, "`orders.placed`"),
        ('time() - last_run_seconds{job="a"}', None, "`time() - last_run_seconds`"),
        ('sum(rate(http_duration_seconds_count{status=~"5.."}[5m]))', None, "error rate"),
        ('sum(rate(calls_total{code="500"}[5m])) / sum(rate(calls_total[5m]))', None, "error ratio"),
        (" + ".join(["sum(rate(checkout_errors_total[5m]))"] * 4), None, "error rate"),
    ],
)
def test_an_alert_is_named_for_what_it_measures(query, unit, name):
    assert measured_by(query, unit) == name
