"""The buttons and dialog for approving a fix and judging an answer, and the marks that they leave."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sre_bot.domain.run import DECISION_WINDOW, Feedback, Verdict
from sre_bot.domain.standing import Look, Standing
from sre_bot.slack.render.blocks import Button, actions, button, plain_text, small_print
from sre_bot.sources.slack_text import Json
from sre_bot.text.safe import shorten

CAUSE_DIALOG = "cause_dialog"
APPROVAL_TERMS = "Approve executes nothing. It starts a watch."
EXPIRED = f"The proposed fix expired after {DECISION_WINDOW // timedelta(hours=1)} hours."


def overturned_mark(run_id: str, feedback: Feedback, standing: Standing) -> list[Json]:
    """Marks an answer as wrong or refuted. It goes above the answer, so that it is read first."""
    if (verdict := feedback.verdict) and not verdict.right:
        given = {"Real cause": verdict.cause, "Hint": verdict.hint}
        details = "".join(f"\n{name}: {shorten(text, 300)}" for name, text in given.items() if text)
        return [small_print(f"❌ marked this answer wrong.{details}", verdict.user)]
    if any(ruling.run_id == run_id for ruling in standing.rulings):
        return [small_print("❌ This answer was refuted: the fix went live and nothing improved.")]
    return []


def is_decidable(standing: Standing, look: Look) -> bool:
    """Whether the answer proposes a fix that can still be approved or rejected."""
    steps = look.assessment and look.assessment.mitigation
    is_done = standing.tried or standing.recovered_at or standing.is_fix_in_hand
    return look.state.finished and bool(steps and steps.fix) and standing.is_answer_standing and not is_done


def card_buttons(standing: Standing, look: Look, now: datetime) -> Iterator[Json]:
    run_id = look.run.id
    if is_decidable(standing, look) and look.feedback.can_decide(now):
        yield from (button(Button.APPROVE, run_id, style="primary"), button(Button.REJECT, run_id))
    if standing.is_overturned:
        yield from _retry_buttons(run_id)[standing.is_looking_again :]
        return
    if standing.tried and not (standing.is_fix_in_hand or standing.recovered_at):
        yield button(Button.LOOK_AGAIN, run_id, style="primary")
    if look.feedback.verdict is None:
        yield button(Button.RIGHT, run_id)
    yield button(Button.WRONG, run_id)


def verdict_blocks(run_id: str, verdict: Verdict | None, *more_buttons: Json) -> list[Json]:
    if verdict is None:
        return [actions(button(Button.RIGHT, run_id), button(Button.WRONG, run_id), *more_buttons)]
    if verdict.right:
        said = small_print("👍 marked this answer right.", verdict.user)
        return [said, actions(button(Button.WRONG, run_id), *more_buttons)]
    return [actions(*_retry_buttons(run_id), *more_buttons)]


def cause_dialog(run_id: str) -> Json:
    return {
        "type": "modal",
        "callback_id": CAUSE_DIALOG,
        "private_metadata": run_id,
        "title": plain_text("What did I miss?"),
        "submit": plain_text("Save"),
        "close": plain_text("Not now"),
        "blocks": [
            _input("cause", "The real cause, if you know it", "Shown when this happens again."),
            _input("hint", "Or a hint", "Where to look. Press Look again in the thread and I start from it."),
        ],
    }


def dialog_text(view: Json, name: str) -> str:
    return str(view["state"]["values"][name][name].get("value") or "").strip()


def _input(name: str, label: str, hint: str) -> Json:
    return {
        "type": "input",
        "block_id": name,
        "optional": True,
        "label": plain_text(label),
        "hint": plain_text(hint),
        "element": {"type": "plain_text_input", "action_id": name, "multiline": True, "max_length": 2000},
    }


def _retry_buttons(run_id: str) -> list[Json]:
    give = button(Button.GIVE_CAUSE, run_id, "Give the cause or a hint")
    return [button(Button.LOOK_AGAIN, run_id, style="primary"), give]
