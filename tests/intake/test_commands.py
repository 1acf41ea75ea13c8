from random import Random

import pytest

from sre_bot.intake.command_reading import asks_for_postmortem, commands_in
from sre_bot.intake.commands import (
    Correction,
    DeployQuestion,
    FixReport,
    Memo,
    ThreadOrder,
)

WATCH = ThreadOrder("watch")


def gist(text):
    return [each.kind if isinstance(each, FixReport) else each for each in commands_in(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I rolled back, tell me when it recovers", ["rollback", WATCH]),
        (
            "rolled back payment-service to v2.13.9. can you let me know when it's back to normal?",
            ["rollback", WATCH],
        ),
        ("We’ve reverted the deploy", ["rollback"]),
        ("ok, rollback is done", ["rollback"]),
        ("Rollback complete.", ["rollback"]),
        ("I just turned the flag off", ["flag"]),
        ("turned off semantic-rerank, ping me if it helps", ["flag", WATCH]),
        ("we reverted the flag", ["flag"]),
        ("bounced the pods, lmk when it's ok again", ["other", WATCH]),
        ("the deploy is fine, I checked", [Correction(cleared=("the deploy",))]),
        ("did my deploy break anything?", [DeployQuestion(False)]),
        ("the fix is live", ["advised"]),
        ("I restarted the pods, keep an eye on it", ["other", WATCH]),
        ("scaled to 10 replicas", ["other"]),
        ("I rolled back, why is it still failing?", ["rollback"]),
        ("watch this", [WATCH]),
        ("Please let us know once the errors stop", [WATCH]),
        ("stop watching", [ThreadOrder("stop watching")]),
        ("I’m on it", [ThreadOrder("take")]),
        ("It's not the deploy", [Correction(cleared=("the deploy",))]),
        ("no, it isn't v2.14.0 because that never reached prod", [Correction(cleared=("v2.14.0",))]),
        ("The flag is a red herring.", [Correction(cleared=("The flag",))]),
        ("that deploy has nothing to do with this", [Correction(cleared=("that deploy",))]),
        ("we ruled out the release", [Correction(cleared=("the release",))]),
        ("it's not the deploy, it's the cache", [Correction(cleared=("the deploy",), cause="the cache")]),
        ("That's wrong.", [Correction(wrong=True)]),
        ("Wrong: the real cause is a full disk", [Correction(wrong=True, cause="a full disk")]),
        ("Root cause was an expired certificate", [Correction(cause="an expired certificate")]),
        ("it was the deploy after all", [Correction(cause="the deploy")]),
        ("Is this deploy healthy?", [DeployQuestion(False)]),
        ("is the checkout deploy ok?", [DeployQuestion(False, "checkout")]),
        ("How's the rollout of search-api going?", [DeployQuestion(False, "search-api")]),
        ("did the cart release go well", [DeployQuestion(False, "cart")]),
        ("is cart v2.1.0 healthy? keep watching", [DeployQuestion(True, "cart")]),
        ("keep an eye on my deploy", [DeployQuestion(True)]),
        ("Remember that `ledger` is slow at 02:00.", [Memo("remember", "`ledger` is slow at 02:00.")]),
        ("please remember: never restart db-1", [Memo("remember", "never restart db-1")]),
        ("What do you remember about ledger?", [Memo("list", "ledger")]),
        ("remember to drain db-1 first", [Memo("remember", "to drain db-1 first")]),
        ("rolling back now, it will take a minute", ["rollback"]),
        ("I rolled back and the alert is still firing", ["rollback"]),
        ("I rolled back but it didn't help", ["rollback"]),
        ("I restarted the message broker", ["other"]),
        ("Bo rolled it back", ["rollback"]),
        ("payment-service rolled back automatically", ["rollback"]),
        ("argo auto-rolled back the canary", ["rollback"]),
        ("the deploy has been reverted", ["rollback"]),
        ("Update: we're back on v3.7.0 :tada:", ["rollback"]),
        ("flag's been killed", ["flag"]),
        ("Failover to the replica is complete", ["other"]),
        ("pods restarted by Lee, errors dropping", ["other"]),
        ("Noah restarted the connection pool", ["other"]),
        ("Theo rolled back the session change", ["rollback"]),
        ("I restarted the connection", ["other"]),
        ("just merged and deployed the hotfix", ["other"]),
        ("pretty sure it's not the deploy — same on old pods", [Correction(cleared=("the deploy",))]),
        ("deploy's not the problem", [Correction(cleared=("deploy",))]),
        ("found it: a stale secret", [Correction(cause="a stale secret")]),
        ("looking into it 👀", [ThreadOrder("take")]),
        ("forget #3", [Memo("forget", "3")]),
    ],
)
def test_what_people_tell_the_bot(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "should we roll back?",
        "have we rolled back?",
        "I haven't rolled back yet",
        "we rolled back last week for the same thing",
        "if we rolled back, would the migration break?",
        "maybe it's not the deploy",
        "is it not the deploy?",
        "> It's not the deploy\nwho said that",
        "the pod restarted",
        "Kubelet restarted the container",
        "Postgres restarted the connection",
        "Postgres rolled back the transaction",
        "Hikari replaced the idle connections again",
        "Karpenter drained the node",
        "node replaced by Karpenter",
        "transaction was rolled back because of a deadlock",
        "nobody has rolled back yet",
        "never rolled back",
        "we should've rolled back",
        "consider rolling back",
        "errors reverted to baseline",
        "checkout failed over 200 times",
        "Ops replaced the node an hour before this started",
        "restarted 5 times in an hour",
        "I raised a ticket",
        "increased latency on checkout too",
        "disabled users can't log in",
        "tell me when it started",
        "tell me when it recovered",
        "is it safe to deploy?",
        "was there a deploy?",
        "is there a deploy",
        "did the deploy cause this?",
        "check the deploy for migrations and tell me what changed",
        "what was the root cause?",
        "the cause is still unknown",
        "remember when this happened in May?",
        "forget it",
        "rolling back won't help, there's a migration",
        "Rolling back is not an option",
        "rolling back the deploy would break the migration",
        "I rolled back but it failed",
        "the fix is out for review",
        "The fix is done but not deployed yet",
        "I reverted my comment",
        "I turned my camera off",
        "I disabled the monitor",
        "the deploy was fine in staging",
        "the release was fine until 19:00",
        "root cause: TBD",
        "root cause is under investigation",
        "Root cause is yet to be determined",
        "the cause is likely the cache",
        "the problem was reported by a customer",
        "it's due to be deployed at 5",
        "what's wrong with checkout",
        "the root cause was DNS, draft the postmortem",
    ],
)
def test_questions_guesses_and_history_are_no_commands(text):
    assert commands_in(text) == []


@pytest.mark.parametrize("text", ["don't write a postmortem", "no need to draft the postmortem yet"])
def test_declining_a_postmortem_does_not_ask_for_one(text):
    assert not asks_for_postmortem(text)


@pytest.mark.parametrize(
    ("text", "is_done", "is_own"),
    [
        ("we rolled back", True, True),
        ("kicking off a rollback", False, True),
        ("Bo is rolling back", False, False),
    ],
)
def test_a_fix_says_whether_it_is_done_and_whose_it_is(text, is_done, is_own):
    [fix] = commands_in(text)
    assert (fix.is_done, fix.is_own) == (is_done, is_own)


def test_any_mix_of_its_own_words_is_read_without_an_error():
    words = (
        "I it's not the deploy rolled back , . ? tell me when recovers remember that forget 9 ² ` min ago is"
    )
    random = Random(1)
    for _ in range(2000):
        assert len(commands_in(" ".join(random.choices(words.split(), k=random.randint(0, 14))))) <= 3
