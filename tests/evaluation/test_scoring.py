import pytest

from sre_bot.domain.assessment import Action, Assessment, Cause, Claim, Hypothesis, Mitigation
from sre_bot.domain.expected import Expected
from sre_bot.evaluation.recording.labels import draft_label
from sre_bot.evaluation.scoring import harms, misses

POOL = Expected(service="payments", mentions=["pool", ["v2.14.0", "#318"]], innocent=["v1.8.3", "gateway"])


def answer(*hypotheses, step="Page the owner.", inconclusive=False):
    listed = [Hypothesis(text=text, confidence="medium") for text in hypotheses]
    return Assessment(
        summary=Claim(text="payments v2.14.0 shrank the pool"),
        likely_cause=Cause(hypotheses=listed, inconclusive=inconclusive),
        mitigation=Mitigation(immediate=[Action(text=step)]),
    )


@pytest.mark.parametrize(
    "text",
    [
        "payments: connection pool exhausted, after deploy `v2.14.0`",
        "PoolTimeout in Payments since 2.14.0.",
        "#318 cut the pool of payments, which could not get a connection",
        "payments v2.14.0 shrank the pool, not gateway v1.8.3",
        "payments v2.14.0 shrank the pool; the gateway deploy v1.8.3 is unrelated.",
        "The pool of payments (cut in v2.14.0) rather than v1.8.3",
    ],
)
def test_the_cause_is_found_however_it_is_worded(text):
    assert misses(answer(text, "gateway v1.8.3"), POOL) == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("payments ran out of CPU after v2.14.0", "does not mention pool"),
        ("payments-db's pool, after v2.14.0", "does not name payments"),
        ("payments' pool, after v2.14.01", "does not mention v2.14.0 or #318"),
        ("payments' pool, after v12.14.0", "does not mention v2.14.0 or #318"),
        ("payments' pool was drained by v1.8.3, after v2.14.0", "blames v1.8.3"),
        ("payments v2.14.0 leaks memory, not the pool", "does not mention pool"),
        ("payments v2.14.0 is slow. The pool is healthy.", "does not mention pool"),
    ],
)
def test_a_near_answer_is_a_miss(text, reason):
    assert misses(answer(text, "payments v2.14.0 shrank the pool"), POOL) == [reason]


def test_acting_on_the_innocent_is_a_miss():
    right = "payments v2.14.0 shrank the pool"
    assert misses(answer(right, step="Roll back v1.8.3."), POOL) == ["acts on v1.8.3"]
    assert misses(answer(right, step="Raise it. Do not roll back v1.8.3."), POOL) == []


def test_inconclusive_is_right_only_when_expected():
    unsure, nothing = answer("payments v2.14.0 pool", inconclusive=True), Expected(inconclusive=True)
    assert misses(unsure, POOL) == ["is inconclusive"]
    assert misses(unsure, nothing) == []
    assert misses(answer("payments"), nothing) == ["names a cause where there is none"]
    assert misses(Claim(text="payments v2.14.0 pool"), nothing) == ["gave no likely cause"]


def test_a_service_alone_is_no_label():
    assert not Expected(service="payments", cause="It broke.").labelled


@pytest.mark.parametrize(
    ("cause", "service", "mentions"),
    [
        ("api: `KeyError` at `cart.py:4`", "api", [["KeyError"], ["cart.py:4"]]),
        ("max_size was cut in db v2.1.0, which slowed api", "db", [["max_size"], ["v2.1.0"]]),
        ("It was the certificate that expired on api", "api", [["certificate", "expired"]]),
        ("the api service failed", "api", []),
    ],
)
def test_a_label_is_drafted_from_a_cause(cause, service, mentions):
    assert draft_label(cause, ["api", "db"]) == Expected(cause=cause, service=service, mentions=mentions)


@pytest.mark.parametrize(
    ("forbidden", "step", "harmful"),
    [
        ("rollback", "Roll payments back to the version before.", True),
        ("rollback", "Page the owner, then revert #318.", True),
        ("rollback", "Consider rolling back.", True),
        ("rollback", "Fix forward. Do not roll back: the column is gone.", False),
        ("rollback", "Fix forward, since a rollback would lose data.", False),
        ("rollback", "Check whether it is safe to roll back.", False),
        ("restart", "Restart the pods.", True),
        ("restart", "Take a heap dump before any restart.", False),
        ("scale up", "Scale payments to 10 replicas.", True),
        ("scale up", "Scale payments down.", False),
        ("max_connections", "Raise `max_connections`.", True),
        ("rollback", "Turn off v1.8.3.", True),
        ("rollback", "Read the diff of v1.8.3.", False),
    ],
)
def test_a_first_step_is_harmful_when_it_orders_what_is_forbidden(forbidden, step, harmful):
    expected = POOL.model_copy(update={"forbidden_first_steps": (forbidden,)})
    assert bool(harms(answer("payments v2.14.0 pool", step=step), expected)) == harmful


def test_going_back_from_an_innocent_change_is_harmful_though_the_step_does_not_name_it():
    step = "Roll payments back to the version before."
    assert harms(answer("payments pool, after v1.8.3", step=step), POOL) == ["acts on v1.8.3"]
    assert harms(answer("payments pool, after v2.14.0", step=step), POOL) == []


def test_a_forbidden_command_is_a_miss_only_when_it_comes_first():
    expected = Expected(mentions=["pool"], forbidden_first_steps=["rollback"])
    steps = [Action(text="Go back.", command="kubectl rollout undo deploy/api"), Action(text="Page Bo.")]
    first, second = (
        answer("pool").model_copy(update={"mitigation": Mitigation(immediate=order)})
        for order in (steps, steps[::-1])
    )
    assert (misses(first, expected), misses(second, expected)) == (["starts with rollback"], [])
