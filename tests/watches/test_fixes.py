from datetime import timedelta

import pytest
import pytest_asyncio

from sre_bot.config.settings import settings_from
from sre_bot.reports.audit import render_usage, usage_report
from sre_bot.sql.layer import DataLayer
from sre_bot.store.archive import Archive, Selection
from sre_bot.store.store import open_store
from tests.watches.watcher_harness import Incident, Systems, steps

pytestmark = pytest.mark.asyncio(loop_scope="module")

RECOVERS = steps({-99: 0.1, -5: 20, 2: 0.1})


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared():
    systems = Systems()
    async with DataLayer([systems.source()]) as data:
        yield data, systems


@pytest_asyncio.fixture(loop_scope="module")
async def incident(shared, tmp_path):
    async with open_store(settings_from({"SRE_DATA_DIR": str(tmp_path)})) as store:
        yield await Incident(store, *shared).open()


async def summary(incident):
    [found] = await Archive(incident.store.database).summaries(Selection())
    return found


async def test_a_reported_rollback_that_works_confirms_the_answer_once_it_has_held(incident):
    incident.systems.metrics["errors"] = RECOVERS
    await incident.tell("I rolled back, tell me when it recovers")
    await incident.until(6)
    assert "**Watching** for up to 2 h" in incident.said
    assert "payments error rate: 20/s, usually 0.1/s" in incident.said
    assert "Recovered" not in incident.said

    await incident.until(9)

    assert (
        incident.said.count(
            "**Recovered, and holding** for 5 min. That confirms the cause, payments deploy `v2`"
        )
        == 1
    )
    found = await summary(incident)
    assert (found.outcome, found.first_guess, found.confirmed) == ("recovered", "right", True)
    usage = render_usage(usage_report([found], [], incident.start))
    assert "right in 1 of the 1 that a person or a fix has judged (100%)" in usage
    assert (await incident.standing()).watch is None


async def test_a_rollback_that_nobody_reports_is_seen_and_refutes_the_answer_if_nothing_improves(incident):
    incident.systems.changes.append(incident.systems.change(2, "deploy", ref="v1", version="v1"))
    await incident.until(11, step=1)
    assert ((await incident.standing()).watch.fix.text, incident.said) == ("payments rolled back to `v1`", "")

    await incident.until(12)

    assert (
        "**The fix is live and nothing improved** in 10 min. That rules out payments deploy `v2`"
        in incident.said
    )
    assert (await incident.standing()).blame.step.text == "Turn the flag off."
    assert len(incident.of_kind("second_look")) == 1
    found = await summary(incident)
    assert (found.outcome, found.first_guess, found.cause) == ("unchanged", "wrong", None)


@pytest.mark.parametrize(
    ("kind", "fields", "tests_blame"),
    [
        ("flag", {"ref": "fast-pay", "title": "fast-pay: off"}, False),
        ("rollout", {"ref": "abc", "title": "Revert the rounding"}, True),
        ("deploy", {"ref": "v3", "version": "v3"}, None),
        ("rollout", {"ref": "v2", "previous_ref": "v1"}, None),
        ("deploy", {"ref": "v1", "failed": True}, None),
    ],
)
async def test_which_changes_start_a_watch(incident, kind, fields, tests_blame):
    incident.systems.changes.append(incident.systems.change(1, kind, **fields))
    await incident.until(1)
    fix = (await incident.standing()).watch.fix
    assert (fix and fix.tests_blame) is tests_blame


@pytest.mark.parametrize(
    "words", ["I restarted the pods", "I turned the flag off", "we rolled back fast-pay"]
)
async def test_a_fix_for_something_else_refutes_nothing(incident, words):
    await incident.tell(words)
    await incident.until(10, step=5)
    assert "nothing improved" in incident.said
    assert ((await incident.standing()).rulings, incident.of_kind("second_look")) == ((), [])


@pytest.mark.parametrize(
    ("words", "zone", "minute"),
    [
        ("we rolled back 3 min ago", "UTC", 2),
        ("Bo rolled it back at {utc}", "Asia/Kolkata", 2),
        ("rolled back at {local}", "Asia/Kolkata", 2),
        ("I rolled back, and errors fell at {utc}", "UTC", 5),
        ("I reverted the deploy at {deployed}", "UTC", 5),
        ("I restarted the pods at {deployed}", "UTC", None),
    ],
)
async def test_a_fix_is_timed_as_it_was_reported(incident, words, zone, minute):
    times = {"utc": 2, "local": 2 + 330, "deployed": -7}
    clocks = {name: f"{incident.start + timedelta(minutes=at):%H:%M}" for name, at in times.items()}
    incident.wait(300)
    await incident.tell(words.format(**clocks), time_zone=zone)
    standing = await incident.standing()
    fix = standing.watch.fix
    assert (fix and round((fix.time - incident.start).total_seconds() / 60)) == minute
    assert not fix or ":" not in fix.text
    assert standing.owner == ("U1" if fix and "Bo" not in words else None)


async def test_a_flag_with_no_key_is_seen_to_be_turned_back(incident):
    flag = incident.systems.change(-9, "flag", name="flag change `tax: turned on`", risk="medium")
    await incident.answer(incident.look, suspects=(), changes=[flag])
    incident.systems.changes.append(incident.systems.change(1, "flag", title="tax: turned off"))
    await incident.until(1)
    assert (await incident.standing()).watch.fix.text == "payments flag tax: turned off"


async def test_an_approval_is_not_a_fix_and_its_watch_ends_by_itself(incident):
    await incident.inbox.decide(incident.look.id, True, "U1")
    await incident.until(120, step=30)
    assert "I have stopped watching** after 2 h" in incident.said
    assert "I saw no fix go live" in incident.said
    standing = await incident.standing()
    assert (standing.rulings, standing.watch, standing.owner) == ((), None, "U1")


@pytest.mark.parametrize(
    "metrics",
    [
        pytest.param({"errors": RECOVERS, "traffic": steps({0: 100, 2: 0})}, id="nothing is served"),
        pytest.param({"errors": steps({-99: 0.1, -5: 20, 2: None})}, id="the series ends"),
        pytest.param({"errors": steps({-99: 0.1, -5: 20, 2: 4})}, id="better but not well"),
        pytest.param(
            {"errors": lambda minute: 0.1 if minute < -5 or minute % 6 > 1 else 20}, id="it comes and goes"
        ),
    ],
)
async def test_what_only_looks_like_a_recovery_is_not_called_one(incident, metrics):
    incident.systems.metrics |= metrics
    await incident.tell("I rolled back")
    await incident.until(15, step=3)
    assert "Recovered" not in incident.said


async def test_a_symptom_that_sinks_slowly_refutes_nothing(incident):
    incident.systems.metrics["errors"] = lambda minute: 0.1 if minute < -5 else 20 - max(minute, 0) / 4
    await incident.tell("I rolled back")
    await incident.until(12, step=6)
    assert (await incident.standing()).watch.outcome is None


async def test_a_source_that_fails_settles_nothing_and_the_watch_goes_on(incident):
    incident.systems.metrics["errors"] = RECOVERS
    await incident.tell("I rolled back")
    await incident.until(0)
    incident.systems.denied = True
    await incident.until(15, step=5)
    assert (await incident.standing()).watch.outcome is None
    incident.systems.denied = False
    await incident.until(16)
    assert "Recovered, and holding" in incident.said


async def test_a_recovery_before_the_fix_confirms_nothing(incident):
    incident.systems.metrics["errors"] = RECOVERS
    incident.wait("30m")
    await incident.tell("I rolled back, tell me when it recovers")
    await incident.until(30)
    assert "Recovered, and holding" in incident.said
    assert (await summary(incident)).first_guess is None


async def test_with_no_metrics_it_counts_error_lines(incident):
    incident.systems.metrics = {}
    incident.systems.logs = {"info": steps({0: 2}), "error": steps({-99: 0, -5: 4, 2: 0})}
    await incident.tell("I rolled back")
    await incident.until(12, step=2)
    assert "Recovered, and holding" in incident.said
    [symptom] = (await incident.standing()).fix_watch.symptoms
    assert (symptom.gauge, symptom.usual, symptom.worst, symptom.values[-1]) == ("logs", 0, 4.8, 0)


async def test_with_nothing_to_read_it_says_so_and_goes_by_the_alert(incident):
    incident.systems.metrics = {}
    await incident.tell("I rolled back")
    await incident.until(20, step=10)
    assert incident.said.startswith("No symptom shows")
    await incident.post("Payments fail", status="recovered")
    await incident.until(25, step=5)
    assert "**Recovered, and holding** for 5 min, going by the alert" in incident.said


async def test_a_timer_that_fires_twice_and_a_message_that_comes_twice_count_once(incident):
    place = incident.place(incident.thread, user="U1")
    for _ in range(2):
        await incident.inbox.accept_question("I rolled back, tell me when it recovers", place)
        for timer in incident.timers[:3] * 2:
            await incident.watcher.look(timer.id, timer.turn)
    assert incident.said.count("Watching") == 1
    assert (await incident.standing()).watch.due_at == incident.now + timedelta(minutes=1)


async def test_it_stops_when_told_and_promises_nothing_where_there_is_no_incident(incident):
    await incident.tell("watch this")
    await incident.tell("stop watching")
    await incident.until(3)
    assert incident.said == "I have stopped watching."
    assert (await incident.say("tell me when it recovers")).text.startswith("I am not watching")


async def test_a_young_deploy_is_watched_until_it_can_be_judged(incident):
    incident.systems.metrics["errors"] = steps({0: 0.1})
    await incident.say("is the payments deploy healthy?")
    await incident.until(2)
    assert "**Too early.** payments `v2` went out 7 min ago" in incident.said
    assert ("I will keep watching until I can tell" in incident.said, "Healthy" in incident.said) == (
        True,
        False,
    )
    await incident.until(4)
    assert incident.said.count("**Healthy.**") == 1


async def test_a_healthy_deploy_that_is_kept_watch_on_is_reported_when_it_turns(incident):
    incident.systems.metrics["errors"] = steps({0: 0.1, 12: 9})
    incident.wait("5m")
    await incident.tell("Is this deploy healthy? Keep watching.")
    await incident.until(17, step=3)
    assert incident.said.index("**Healthy.**") < incident.said.index("**Worse.**")


async def test_another_services_deploy_never_stands_in_for_the_one_asked_about(incident):
    await incident.tell("is the paymnets deploy healthy?")
    await incident.until(0)
    assert incident.said == "**I cannot tell.** I found no deploy of paymnets in the last 3 days."
