import asyncio

import pytest

from sre_bot.intake.obeying import Utterance
from sre_bot.intake.whereabouts import Surroundings
from tests.intake.timeline import Timeline


async def test_follow_ups_join_the_investigation_from_any_of_its_threads(timeline):
    await timeline.post()
    first = timeline.last
    await timeline.post("CPU")

    asked = [await timeline.say("why?", thread) for thread in (first, timeline.last, None)]

    assert [run.investigation_id == timeline.runs[0].investigation_id for run in asked] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "joins"),
    [
        ("why is payments failing?", True),
        ("why is payments failing in staging?", False),
        ("why was payments down 3 hours ago?", False),
        ("why is search failing?", False),
    ],
)
async def test_a_question_in_the_alert_channel_joins_the_incident_that_it_is_about(timeline, text, joins):
    await timeline.post()
    around = Surroundings(is_alert_channel=True)
    await timeline.inbox.accept_message(Utterance(text, timeline.place(user="U1"), around=around))
    alert, question = timeline.runs
    assert (question.investigation_id == alert.investigation_id) is joins


async def test_a_mention_that_also_arrives_as_a_message_is_answered_once(timeline):
    place = timeline.place(user="U1")

    await asyncio.gather(*(timeline.inbox.accept_question("why?", place) for _ in range(3)))

    assert len(timeline.runs) == 1


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Stop!", "notice"),
        ("why did it stop", "question"),
        ("stop the rollout?", "question"),
        ("mute rules: who set them?", "question"),
        ("please draft a blameless postmortem", "postmortem"),
        ("Post-mortem", "postmortem"),
        ("did we write a postmortem last time?", "question"),
        ("x" * 40_001, "notice"),
    ],
    ids=lambda value: value[:30],
)
async def test_commands_are_told_from_questions(timeline, text, kind):
    assert (await timeline.say(text)).kind == kind


@pytest.mark.parametrize(
    "text", ["mute 2h", "Mute for 2 hours, please.", "`mute 120m`", "snooze this for 2h"]
)
async def test_mute_silences_the_incident_until_it_ends(timeline, text):
    await timeline.post(severity="warning")
    thread = timeline.last

    assert "Muted until 3 Mar 05:00 UTC" in (await timeline.say(text, thread)).text
    assert [await timeline.post(severity="critical"), await timeline.post("CPU")] == ["muted", "muted"]
    assert await timeline.post(service="search") == "new"
    timeline.wait("121m")
    assert await timeline.post(severity="critical") == "worse"


async def test_a_mute_can_be_refused_and_ended(timeline):
    await timeline.post()
    thread = timeline.last

    for text in ("mute 2", "mute 999d", "mute 0m", "mute -1h"):
        assert "Say `mute 30m`" in (await timeline.say(text, thread)).text
    assert "no alert in this thread" in (await timeline.say("mute 2h")).text
    await timeline.say("mute", thread)
    await timeline.say("unmute", thread)
    assert await timeline.post() == "repeat"


async def test_stop_ends_what_is_running_but_not_what_is_asked_later(timeline, store):
    await timeline.post()
    look, stop = timeline.runs[0], timeline.place(timeline.last, user="U1")

    await timeline.inbox.accept_reply(Utterance("stop", stop))
    later = await timeline.say("why?", timeline.last)
    await timeline.inbox.accept_reply(Utterance("stop", stop))

    assert [await store.stop_requested(run.id) for run in (look, later)] == [True, False]


async def test_stop_at_the_top_of_a_dm_ends_the_question_before_it(timeline, store):
    question = await timeline.say("why?", channel="D1")

    await timeline.say("stop", channel="D1")

    assert await store.stop_requested(question.id)


async def test_chatter_and_commands_in_other_threads_start_nothing(timeline):
    await timeline.post()

    await timeline.inbox.accept_reply(Utterance("looking now", timeline.place(timeline.last, user="U1")))
    await timeline.inbox.accept_reply(Utterance("stop", timeline.place(timeline.place(), user="U1")))

    assert len(timeline.runs) == 1


@pytest.fixture
async def answered(timeline):
    await timeline.post()
    await timeline.store.finish(timeline.runs[0].id, "done", timeline.now)
    return timeline.runs[0].id


async def test_the_first_decision_wins_for_good(timeline, answered):
    presses = [
        timeline.inbox.decide(answered, approved, user) for approved, user in ((False, "U1"), (True, "U2"))
    ]
    results = await asyncio.gather(*presses)
    results.append(await Timeline(timeline.store).inbox.decide(answered, True, "U3"))

    assert {(result.decision.approved, result.decision.user) for result in results} == {(False, "U1")}
    assert len(timeline.runs) == 1


@pytest.mark.parametrize(("wait", "recorded"), [("3h59m", True), ("4h1m", False)])
async def test_a_proposal_expires_after_four_hours(timeline, answered, wait, recorded):
    timeline.wait(wait)

    assert bool((await timeline.inbox.decide(answered, True, "U1")).decision) == recorded


async def test_wrong_withdraws_approval_and_gives_one_more_look_with_the_hint(timeline, answered):
    await timeline.inbox.judge(answered, False, "U1", hint="check the cache")
    await timeline.inbox.judge(answered, False, "U2")

    assert (await timeline.inbox.decide(answered, True, "U1")).decision is None
    for _ in range(2):
        await timeline.inbox.look_again(answered, "U1")
    [again] = timeline.of_kind("second_look")
    assert "check the cache" in again.text
    assert again.place.thread_ts == timeline.last.thread_ts


async def test_no_secret_reaches_the_database(timeline, answered, tmp_path):
    secret = "s3cr3t-value"
    await timeline.post(f"Leak {secret}", "web", text=secret, labels={"password": "hunter2"}, links=(secret,))
    await timeline.say(f"is {secret} ok?")
    await timeline.inbox.judge(answered, False, "U1", cause=secret, hint=secret)

    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"Leak [redacted]" in stored
    assert secret.encode() not in stored
    assert b"hunter2" not in stored
