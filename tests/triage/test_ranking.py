from datetime import UTC, datetime, timedelta

import numpy as np
import pyarrow as pa
import pytest

from sre_bot.triage.detect.ranking.services import rank

ALERT = datetime(2026, 3, 1, 3, tzinfo=UTC)
EDGES = [("web", "cart"), ("web", "search"), ("cart", "store")]
SERVICES = ("web", "cart", "search", "store", "batch")
USUAL = {"latency": (0.1, "s"), "errors": (0.2, "%"), "cpu": (20, "%"), "traffic": (50, "/s")}


def ago(minutes):
    return ALERT - timedelta(minutes=minutes)


def metrics(*faults, until=0):
    """A fault is (service, family, factor, minutes before the alert that it began[, and ended])."""
    noise = np.random.default_rng(1)
    rows = []
    for service in SERVICES:
        for family, (level, unit) in USUAL.items():
            for age in range(120, until - 1, -1):
                value = level * noise.lognormal(0, 0.08)
                for name, kind, factor, began, *ended in faults:
                    if (name, kind) == (service, family) and began >= age > (ended or [-999])[0]:
                        value *= factor
                row = {"service": service, "metric": family, "family": family, "unit": unit, "value": value}
                rows.append({"time": ago(age), **row})
    return pa.Table.from_pylist(rows)


def lines(service, level, message, began=120, ended=0, every=20, offset=0.0):
    return [
        {
            "time": ALERT - timedelta(seconds=age - offset),
            "service": service,
            "level": level,
            "message": message,
        }
        for age in range(int(began * 60), int(ended * 60), -every)
    ]


def ranked(samples=None, logs=(), alerting="web"):
    edges = pa.Table.from_pylist([{"caller": caller, "callee": callee} for caller, callee in EDGES])
    return rank(samples, pa.Table.from_pylist(list(logs)), edges, ALERT, alerting)


def by_name(ranking):
    return {suspect.service: suspect for suspect in ranking.suspects}


def test_nothing_stands_out_in_a_healthy_system_with_chronic_errors():
    ranking = ranked(metrics(), lines("cart", "error", "coupon 12 has expired"))
    assert not ranking.stands_out
    assert ranking.onset is None
    assert set(by_name(ranking)) == set(SERVICES)


@pytest.mark.parametrize("lead", [1, 5, 30, 60])
def test_the_deepest_slow_service_leads_however_long_ago_it_began(lead):
    slow = [(service, "latency", factor, lead) for service, factor in (("web", 9), ("cart", 9), ("store", 8))]
    ranking = ranked(metrics(*slow))
    top = ranking.suspects[0]
    assert (top.service, top.stands_out, ranking.onset) == ("store", True, ago(lead))
    assert (top.moves[0].before, top.moves[0].after) == pytest.approx((0.1, 0.8), rel=0.15)
    assert by_name(ranking)["cart"].explained_by == "store"


def test_a_starved_service_is_not_explained_by_a_callee_that_moved_a_little():
    ranking = ranked(
        metrics(("cart", "cpu", 4.5, 5), ("cart", "latency", 10, 5), ("store", "latency", 1.6, 5))
    )
    assert (ranking.suspects[0].service, ranking.suspects[0].explained_by) == ("cart", None)


def test_a_louder_fault_off_the_alerting_path_comes_second():
    ranking = ranked(
        metrics(("search", "errors", 30, 5), ("web", "errors", 10, 5), ("batch", "errors", 300, 5))
    )
    assert ranking.suspects[0].service == "search"


def test_a_cause_that_came_well_before_its_symptoms_still_leads():
    ranking = ranked(metrics(("store", "cpu", 4.5, 40), ("cart", "latency", 6, 8), ("web", "latency", 4, 8)))
    assert ranking.suspects[0].service == "store"


def test_a_blip_that_ended_earlier_is_passed_over():
    ranking = ranked(metrics(("search", "latency", 50, 30, 26), ("cart", "latency", 4, 3)))
    assert [suspect.service for suspect in ranking.suspects if suspect.stands_out] == ["cart"]


def test_an_error_counter_that_only_appears_with_the_fault_rose_from_zero():
    row = {"service": "store", "metric": "5xx", "family": "errors", "unit": "/s", "value": 4.0}
    late = [{"time": ago(age), **row} for age in range(6)]
    top = ranked(pa.Table.from_pylist(metrics().to_pylist() + late)).suspects[0]
    assert (top.service, top.moves[0].before, top.moves[0].after, top.onset) == ("store", 0, 4, ago(5))


def test_stray_errors_in_a_counter_that_omits_zeros_do_not_stand_out():
    row = {"service": "store", "metric": "5xx", "family": "errors", "unit": "/s", "value": 0.1}
    stray = [{"time": ago(age), **row} for age in (50, 31, 12)]
    assert not ranked(pa.Table.from_pylist(metrics().to_pylist() + stray)).stands_out


def test_a_fault_that_was_fixed_after_the_alert_still_explains_it():
    ranking = ranked(metrics(("cart", "errors", 50, 10, -12), until=-60))
    assert (ranking.suspects[0].service, ranking.stands_out) == ("cart", True)


def test_new_errors_come_with_their_count_and_the_rare_line_before_them():
    logs = lines("cart", "info", "served in 12 ms") + lines("cart", "error", "no free connection", began=10)
    logs += lines("cart", "info", "pool size is now five", began=11, ended=10.9)
    top = ranked(metrics(), logs).suspects[0]
    pattern = top.patterns[0]
    assert (top.service, pattern.kind, pattern.count, pattern.first_seen) == ("cart", "new", 30, ago(10))
    assert [line.message for line in top.rare_lines] == ["pool size is now five"]


def test_a_line_that_stops_while_its_caller_goes_on_points_at_the_callee():
    logs = lines("cart", "info", "asking the store") + lines("store", "info", "stock reserved", ended=10)
    top = ranked(logs=logs).suspects[0]
    assert (top.service, top.patterns[0].kind) == ("store", "vanished")


def test_lines_that_stop_together_are_only_a_lull():
    logs = lines("cart", "info", "asking the store", ended=10) + lines("store", "info", "reserved", ended=10)
    assert not ranked(logs=logs + lines("batch", "info", "tick")).stands_out


def test_a_slow_link_shows_in_the_time_between_two_services_lines():
    logs = lines("cart", "info", "asking") + lines("store", "info", "answering", offset=0.003)
    logs += lines("cart", "info", "answered", ended=5, offset=0.006)
    logs += lines("cart", "info", "answered", began=5, offset=0.9)
    top = ranked(logs=logs).suspects[0]
    assert (top.service, top.moves[0].from_logs) == ("store", True)
    assert top.moves[0].after == pytest.approx(0.9, rel=0.01)


def test_missing_tables_and_values_are_no_evidence():
    assert rank(None, pa.table({}), None, ALERT).suspects == ()
    rows = [
        {"time": ago(age), "service": "cart", "value": value} for age, value in enumerate([None, np.nan, 1.0])
    ]
    logs = [
        {"time": ALERT, "service": None},
        {"time": None, "service": "cart"},
        {"time": ALERT, "service": "web"},
    ]
    assert not ranked(pa.Table.from_pylist(rows), logs).stands_out


@pytest.mark.parametrize(("measured", "cause"), [(True, "batch"), (False, "search")])
def test_slowness_is_followed_past_the_last_call_that_metrics_show(measured, cause):
    rows = metrics(*((name, "latency", 30, 5) for name in ("web", "search", "batch"))).to_pylist()
    rows = [
        row | {"peer": None, "value": row["value"] * (0.8 if row["service"] == "batch" else 1)}
        for row in rows
    ]
    calls = [
        row | {"service": "web", "peer": "search"} for row in rows if measured and row["service"] == "search"
    ]
    assert ranked(pa.Table.from_pylist(rows + calls)).suspects[0].service == cause
