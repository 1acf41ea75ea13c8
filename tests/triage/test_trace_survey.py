import random
from datetime import timedelta

import numpy as np
import pyarrow as pa
import pytest

from sre_bot.domain.topology import Topology
from sre_bot.triage.detect.ranking.services import rank
from sre_bot.triage.detect.traces.forest import Forest
from sre_bot.triage.detect.traces.survey import survey_traces
from sre_bot.triage.findings import ErrorOrigin, TimeAdded
from tests.sources.traces.traced_shop import NOW, Fault, as_table, shop_spans


def findings(*faults, table=lambda table: table, **options):
    survey = survey_traces(table(as_table(shop_spans(*faults, **options))))
    return [finding for finding in survey.findings if finding.strength > 0.3]


def without_kinds(table):
    return table.drop_columns(["kind", "peer"])


@pytest.mark.parametrize("seed", range(5))
def test_a_healthy_system_with_chronic_failures_and_a_slow_tail_shows_nothing(seed):
    chronic = Fault(600, 0.1, failing=("fraud",)), Fault(600, 0.05, work={"cart": 1.0})
    assert findings(*chronic, seed=seed) == []


@pytest.mark.parametrize("table", [lambda table: table, without_kinds])
def test_time_is_found_in_a_services_own_work_and_not_in_its_callers(table):
    (added,) = findings(Fault(work={"pay": 0.3}), table=table)
    assert (type(added), added.entity, added.caller, added.operation) == (TimeAdded, "pay", None, "GET /pay")
    assert (added.before, added.after) == pytest.approx((0.005, 0.305), rel=0.2)
    assert added.onset == NOW - timedelta(seconds=120)


@pytest.mark.parametrize("table", [lambda table: table, without_kinds])
def test_a_slow_network_is_the_fault_of_the_service_whose_every_link_is_slow(table):
    found = findings(Fault(wire={"pay": 0.3}), table=table)
    assert {(one.entity, one.caller, one.callee) for one in found} == {
        ("pay", "web", None),
        ("pay", None, "fraud"),
    }


def test_a_slow_database_is_named_though_it_has_no_spans():
    (added,) = findings(Fault(wire={"orders-db": 0.3}))
    assert (added.entity, added.seen_by, added.caller) == ("orders-db", "cart", None)


def test_a_new_failure_begins_at_the_deepest_span_and_cuts_its_callers_short():
    found = findings(Fault(share=0.5, failing=("cart",)))
    (origin,) = (one for one in found if isinstance(one, ErrorOrigin))
    _, stopped = survey_traces(as_table(shop_spans(Fault(share=0.5, failing=("cart",))))).findings
    assert stopped.strength < origin.strength / 3
    assert (origin.entity, origin.share, origin.message) == ("cart", 1, "HTTP 500")
    assert (stopped.entity, stopped.callee, stopped.after, stopped.ended_after) == ("web", "pay", 0, "cart")
    assert any(
        span.status_code == 500
        for span in shop_spans(Fault(share=0.5, failing=("cart",)))
        if str(span.trace_id) == origin.trace_id
    )


def test_a_chronic_failure_below_does_not_hide_a_new_one():
    found = findings(Fault(failing=("pay",)), Fault(600, 0.2, failing=("fraud",)))
    assert [one.entity for one in found if isinstance(one, ErrorOrigin)] == ["pay"]


def test_a_callee_that_never_answers_is_the_origin():
    (origin,) = findings(Fault(down=("fraud",)))
    assert (origin.entity, origin.seen_by) == ("fraud", "pay")


def test_a_service_whose_calls_are_not_traced_is_not_blamed_for_them():
    spans = [span for span in shop_spans(Fault(work={"pay": 0.3})) if not span.parent_id]
    assert survey_traces(as_table(spans)).findings
    survey = survey_traces(as_table(spans), Topology([("web", "pay")]))
    assert (survey.findings, survey.covered) == ([], frozenset())


def test_calls_that_multiplied_are_counted():
    (count,) = findings(Fault(repeats={"orders-db": 12}))
    assert (count.entity, count.callee, count.before, count.after) == ("cart", "orders-db", 1, 12)


def test_a_fault_that_ended_is_no_finding_and_hides_no_later_one():
    ended = Fault(300), Fault(400, work={"cart": 0.5})
    assert findings(*ended) == []
    (added,) = findings(Fault(45, work={"cart": 0.5}), *ended)
    assert (added.entity, added.onset) == ("cart", NOW - timedelta(seconds=44))


def test_traces_alone_rank_the_service_where_the_time_went():
    traces = survey_traces(as_table(shop_spans(Fault(wire={"fraud": 0.3}))))
    top = rank(None, None, None, NOW, "web", traces).suspects[0]
    assert (top.service, top.stands_out) == ("fraud", True)


def span_table(rows):
    names = ("span_id", "parent_id", "time", "duration_ms")
    timed = ((span, parent, NOW + timedelta(milliseconds=at), ms) for span, parent, at, ms in rows)
    return pa.Table.from_pylist(
        [{"trace_id": "t", "service": "a", **dict(zip(names, row, strict=True))} for row in timed]
    )


@pytest.mark.parametrize("seed", range(20))
def test_own_time_is_what_no_child_covers(seed):
    pick, rows = random.Random(seed), [("0", None, 0, 100)]
    for number in range(1, 12):
        parent, _, start, length = pick.choice(rows)
        rows.append((str(number), parent, start + pick.randrange(length + 5), pick.randrange(60)))
    busy = {
        span: {ms for _, parent, at, length in rows if parent == span for ms in range(at, at + length)}
        for span, *_ in rows
    }
    expected = [len(set(range(start, start + length)) - busy[span]) for span, _, start, length in rows]
    assert Forest(span_table(rows)).own_seconds * 1000 == pytest.approx(expected, abs=0.01)


def test_loops_repeats_and_missing_values_do_no_harm():
    rows = [
        ("1", "2", 0, 5),
        ("2", "1", 0, 5),
        ("3", "3", 0, -1),
        ("3", "3", 0, 1),
        (None, None, 0, 1),
        ("4", "9", 0, None),
        ("5", "9", 0, float("nan")),
    ]
    survey = survey_traces(span_table(rows))
    assert (survey.findings, len(survey.forest), np.any(survey.forest.whole)) == ([], 3, False)
