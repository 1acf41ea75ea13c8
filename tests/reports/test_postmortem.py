from datetime import UTC, datetime, timedelta

import pytest

from sre_bot.domain.alert import Alert
from sre_bot.domain.assessment import (
    Action,
    Answer,
    Assessment,
    BlastRadius,
    Cause,
    Claim,
    Hypothesis,
    Mitigation,
)
from sre_bot.domain.brief import Brief
from sre_bot.domain.events import RunState
from sre_bot.domain.run import Feedback, Run, ThreadMessage, Verdict
from sre_bot.reports.audit import Dossier, RunRecord
from sre_bot.reports.postmortem.blameless import Blameless
from sre_bot.reports.postmortem.draft import render_postmortem
from sre_bot.reports.postmortem.incident import Incident
from sre_bot.store.archive import Received, Summary


def at(minute):
    return datetime(2027, 3, 3, 23, 30, tzinfo=UTC) + timedelta(minutes=minute)


RISKY_STEPS = (
    Action(text="Wipe the cache", unchecked=True),
    Action(text="Wipe the disk", danger="it deletes"),
)


def answer(cause, minute=0, right=None, given="", inconclusive=False):
    assessment = Assessment(
        summary=Claim(text=f"It is {cause}"),
        likely_cause=Cause(
            inconclusive=inconclusive, hypotheses=(Hypothesis(text=cause, confidence="high"),)
        ),
        mitigation=Mitigation(
            immediate=(Action(text=f"Undo {cause}"),),
            durable=(Action(text=f"Ban {cause}"), *RISKY_STEPS),
        ),
    )
    verdict = None if right is None else Verdict(right=right, user="U1", time=at(minute + 1), cause=given)
    return RunRecord(
        run=Run(id=f"r{minute}", investigation_id="i", kind="alert", created_at=at(minute)),
        state=RunState(answer=Answer(body=assessment), finished=True),
        feedback=Feedback(verdict=verdict),
    )


def said(text, minute=5, **fields):
    return ThreadMessage(time=at(minute), author="dana", text=text, **fields)


def draft(*runs, thread=(), alerts=((0, "new"),)):
    unknown = dict.fromkeys(("service", "environment", "rule", "url", "cause", "verdict"))
    summary = Summary(
        id="i", title="Errors", status="done", opened_at=at(0), confirmed=False, tokens=0, cost=0, **unknown
    )
    received = [
        Received(time=at(m), reason=reason, alert=Alert(title="Errors", time=at(m))) for m, reason in alerts
    ]
    return render_postmortem(
        Incident(Dossier(summary=summary, alerts=received, runs=runs, queries=()), thread)
    )


def summary_of(text):
    return text.partition("## Summary")[2].partition("## Impact")[0]


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([answer("DNS")], "**Likely cause, not confirmed:** DNS"),
        ([answer("DNS", right=True), answer("a leak", 9)], "**Cause:** DNS"),
        ([answer("DNS", inconclusive=True)], "not known"),
        ([], "not known"),
    ],
)
def test_the_cause_is_as_sure_as_the_record(runs, expected):
    assert expected in summary_of(draft(*runs))


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([answer("DNS", right=False)], "not known"),
        ([answer("DNS", right=False, given="a full disk")], "“a full disk”"),
        ([answer("DNS", right=False), answer("DNS", 9)], "not known"),
        ([answer("DNS, in other words"), answer("DNS", 9, right=False)], "not known"),
        ([answer("DNS", right=True), answer("DNS", 9, right=False)], "not known"),
        ([answer("DNS", right=False), answer("a leak", 9)], "not confirmed:** a leak"),
    ],
)
def test_an_answer_marked_wrong_appears_nowhere(runs, expected):
    text = draft(*runs)
    assert expected in summary_of(text)
    assert "DNS" not in text


@pytest.mark.parametrize(
    "text",
    [
        "Root cause was the cert expiring.",
        "Found it. *Root cause:*\nthe cert had expired",
        "this was caused by a cert that nobody renewed",
        "ok so the expired cert was the cause",
        "Turns out it was the cert",
        "It wasn't the deploy, the real problem was the cert",
        "@U0BOT write the postmortem, the cause was the cert",
        "The cause was that the job could not read the cert",
    ],
)
def test_a_plain_statement_outranks_the_bot(text):
    written = draft(answer("DNS"), thread=[said(text)])
    assert "cert" in summary_of(written)
    assert "Ban DNS" not in written


def test_a_part_of_the_impact_is_a_gap_when_it_cites_nothing_whatever_its_words():
    impact = BlastRadius(
        services=Claim(text="UnknownDeviceHandler", cites=(1,)),
        endpoints=Claim(text="No error singles one out."),
        users=Claim(text="Unknown: no tracked error counts them."),
    )
    state = RunState(brief=Brief(title="Errors", time=at(0), impact=impact))
    written = draft(answer("DNS").model_copy(update={"state": state}))
    assert "**Services:** UnknownDeviceHandler (Q1)" in written
    assert "which endpoints were affected?" in written and "which users were affected?" in written


def test_a_step_that_may_do_harm_is_no_follow_up():
    written = draft(answer("DNS"))
    assert "Ban DNS" in written and "Wipe" not in written


@pytest.mark.parametrize(
    "message",
    [
        said("was it caused by the cert?"),
        said("I think the root cause is the cert"),
        said("The cause was not the cert"),
        said("the cause wasn't the cert"),
        said("This wasn't caused by the cert"),
        said("root cause is still unknown, checking the cert"),
        said("need to find out what caused this, cert team is paged"),
        said("if the cause is the cert we roll it"),
        said("> Likely cause: the cert\nhmm"),
        said("Root cause: the cert", own=True),
        said("Root cause: the cert", by_app=True),
    ],
)
def test_nothing_else_in_a_thread_is_a_cause(message):
    assert "DNS" in summary_of(draft(answer("DNS"), thread=[message]))


def test_the_dialog_outranks_the_thread_and_a_correction_an_earlier_message():
    thread = [said("The cause was a leak"), said("Correction: the cause was the cert", 8)]
    assert "the cert" in summary_of(draft(answer("DNS"), thread=thread))
    assert "a full disk" in summary_of(draft(answer("DNS", right=False, given="a full disk"), thread=thread))


def test_it_ends_only_when_every_alert_has_recovered():
    alerts = [
        (0, "new"),
        (2, "related"),
        (10, "recovered"),
        (12, "flap"),
        (20, "recovered"),
        (40, "recovered"),
    ]
    assert "Gap: when did it end?" in draft(alerts=alerts[:-1])
    over = draft(alerts=alerts)
    assert "recovered at 4 Mar 00:10" in over
    assert "**Duration:** 40 min" in over


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Deploy `v2` by dev-bo at 12:07", "Deploy `v2` at 12:07"),
        ("caused by Dana", "caused by someone"),
        ("broken by Dana's change", "broken by someone's change"),
        ("@U012AB3CD and dana lee pushed it.", "someone and someone pushed it."),
        ("Priya forgot the flag", "someone forgot the flag"),
        ("it will fail, said Will", "it will fail, said someone"),
        (
            "Terraform replaced checkout, `dana` and dana.py",
            "Terraform replaced checkout, `dana` and dana.py",
        ),
    ],
)
def test_nobody_is_named(text, expected):
    assert Blameless(["dev-bo", "Dana Lee", "will", "checkout", ""], {"checkout"})(text) == expected


def test_what_people_wrote_stays_text():
    text = draft(thread=[said("Rolled back | <!channel> [here](https://example.com/x) # now")])
    assert "<!channel>" not in text
    assert "[here](" not in text
    [row] = [line for line in text.splitlines() if line.startswith("|") and "Rolled back" in line]
    assert row.replace("\\|", "").count("|") == 4


def test_only_lasting_work_on_the_system_is_an_action_item():
    plans = [
        "We should alert on queue depth.",
        "Action item: thank the vendor",
        "We need to cap `max_items`.",
    ]
    chatter = ["We should grab lunch.", "We should roll back the deploy.", "We need to talk", "We must sleep"]
    actions = draft(thread=[said(text) for text in plans + chatter]).partition("happening again")[2]
    assert actions.count("(from the thread)") == len(plans)
    assert not any(word in actions for word in ("lunch", "roll back", "talk", "sleep"))


def test_a_long_thread_loses_no_action_item_and_its_other_remarks_are_counted():
    forms = ("Action item: add test {}.", "Restarted worker {}.", "The cause was shard {}.")
    text = draft(thread=[said(form.format(number), number) for number in range(25) for form in forms])
    assert text.count("(from the thread)") == 25
    assert "the thread has 14 earlier remarks" in text.partition("## Cause")[2].partition("## Detection")[0]
    assert "the thread has 15 earlier remarks" in text.partition("## Actions")[2]


def test_a_guest_gives_no_cause():
    text = draft(answer("DNS"), thread=[said("The root cause was your firewall.", by_outsider=True)])
    assert ("firewall" in text, "not confirmed:** DNS" in text) == (False, True)
