"""Which messages a run shows, given its state. Pure, so a restart draws the same thread.

A thread's first alert gets two: the status card, and then the assessment, whose notification is
its summary. Any other run gets one, with the card on top if the thread had none and it gave an
assessment. A message continues in another when it is too long.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime

from markdown_it import MarkdownIt

from sre_bot.domain.assessment import Answer, Assessment
from sre_bot.domain.events import RunState
from sre_bot.domain.run import Feedback, Run
from sre_bot.domain.services import ServiceMap
from sre_bot.domain.standing import Standing
from sre_bot.reports.brief import render_background, render_brief
from sre_bot.reports.condensed import condensed
from sre_bot.reports.markdown import render_answer
from sre_bot.slack.outbound.tags import Tag
from sre_bot.slack.render.blocks import Button, Message, actions, button, markdown
from sre_bot.slack.render.card import draw_card
from sre_bot.slack.render.feedback import overturned_mark, verdict_blocks
from sre_bot.slack.render.queries import queries_button, query_lines
from sre_bot.slack.render.splitting import split_markdown
from sre_bot.sources.slack_text import Json
from sre_bot.text.safe import literal, shorten

_PARSER = MarkdownIt("commonmark")


@dataclass(frozen=True)
class Extras:
    """What a run's messages show besides its own state."""

    now: datetime
    feedback: Feedback = field(default_factory=Feedback)
    standing: Standing = field(default_factory=lambda: Standing(""))
    bears_card: bool = False
    is_final: bool = False
    """Whether these were read after the run had finished."""
    services: ServiceMap = field(default_factory=ServiceMap)


@dataclass
class _Page:
    notification: str
    blocks: list[Json]
    is_placeholder: bool = False


def lay_out(run: Run, state: RunState, extras: Extras) -> list[Message]:
    answer = _answer_pages(run, state, extras)
    pages = (
        _with_card(run, state, extras, answer)
        if extras.bears_card
        else _without_card(run, state, extras, answer)
    )
    parts = len(pages) if state.finished else 0
    return [
        Message(page.notification, page.blocks, Tag(run.id, at, parts, page.is_placeholder))
        for at, page in enumerate(pages)
    ]


def may_bear_card(run: Run, state: RunState) -> bool:
    return run.kind == "alert" or (state.finished and _is_assessed(state))


def opening_line(run: Run, state: RunState) -> str:
    if run.kind == "postmortem":
        return "📝 Drafting the postmortem"
    if run.kind == "report":
        return "📝 Writing it up"
    if run.kind == "second_look":
        return "🔎 Looking again"
    title = state.title or (run.alert.title if run.alert else run.text)
    return f"🔎 Investigating: {literal(shorten(title, 200))}"


def single_message(key: str, text: str) -> Message:
    """A fixed piece of Markdown that belongs to no run."""
    return Message(_first_line(text), [markdown(split_markdown(text)[0])], Tag(key))


def _with_card(run: Run, state: RunState, extras: Extras, answer: list[_Page]) -> list[_Page]:
    card = draw_card(run, state, extras.standing.showing(run, state), extras.services, extras.now)
    if run.kind == "alert":
        return [_Page(card.notification, card.blocks, card.is_placeholder), *answer]
    answer[0].blocks[:0] = [*card.blocks, {"type": "divider"}]
    return answer


def _without_card(run: Run, state: RunState, extras: Extras, answer: list[_Page]) -> list[_Page]:
    pages = _lead_pages(run, state, extras.standing) + answer
    if pages and not state.finished:
        pages[0].blocks += [*query_lines(state.queries), actions(button(Button.STOP, run.id))]
    elif pages and (not answer or _is_assessed(state)) and (queries := queries_button(run.id, state.queries)):
        pages[-1].blocks.append(actions(*queries))
    return pages


def _lead_pages(run: Run, state: RunState, standing: Standing) -> list[_Page]:
    if run.kind == "notice" or state.document:
        return _pages(state.document or run.text)
    if run.kind == "question" and (brief := state.brief) and not _is_assessed(state):
        top = brief.top
        verdict = f"Top suspect: {top.service}: {top.title}" if top else f"Nothing stands out: {brief.title}"
        # The brief does not know about fixes or causes that people gave, so leave the next step to the card.
        advises = not (standing.is_fix_in_hand or standing.tried or standing.given_cause)
        return _pages(render_brief(brief, numbered=False, advises=advises), verdict)
    if run.kind == "update" or state.answer:
        return []
    if state.finished:
        return _pages("Stopped before I had found anything.")
    return [replace(page, is_placeholder=True) for page in _pages(_why(run) + opening_line(run, state))]


def _answer_pages(run: Run, state: RunState, extras: Extras) -> list[_Page]:
    if (answer := state.answer) is None:
        return []
    summary = answer.body.summary if isinstance(answer.body, Assessment) else answer.body
    background = ""
    if (brief := state.brief) and isinstance(answer.body, Assessment):
        background = render_background(brief)
        if answer.usage and answer.usage.model is None:
            answer = answer.model_copy(update={"body": condensed(answer.body, brief)})
    text = _why(run) + render_answer(answer, numbered=False, background=background)
    pages = _pages(text, ("Unverified: " if summary.unverified else "") + summary.text)
    if state.finished:
        pages[0].blocks[:0] = overturned_mark(run.id, extras.feedback, extras.standing)
        pages[-1].blocks += _reply_buttons(run, state, answer, extras)
        if answer.can_go_on:
            pages[-1].blocks.append(actions(button(Button.GO_ON, run.id, style="primary")))
    return pages


def _reply_buttons(run: Run, state: RunState, answer: Answer, extras: Extras) -> list[Json]:
    """The buttons under a plain reply. An assessment's buttons are on the card instead."""
    if isinstance(answer.body, Assessment) or extras.bears_card:
        return []
    queries = queries_button(run.id, state.queries)
    if answer.body.cites:
        return verdict_blocks(run.id, extras.feedback.verdict, *queries)
    return [actions(*queries)] if queries else []


def _why(run: Run) -> str:
    """Why the incident is being looked at again."""
    return (
        f"{literal(shorten(run.text, 300))}\n\n" if run.kind in ("alert", "second_look") and run.text else ""
    )


def _is_assessed(state: RunState) -> bool:
    return state.answer is not None and isinstance(state.answer.body, Assessment)


def _pages(text: str, notification: str = "") -> list[_Page]:
    pieces = split_markdown(text) or ["…"]
    first = notification or _first_line(pieces[0])
    return [
        _Page(f"Continued ({number} of {len(pieces)})" if number > 1 else first, [markdown(piece)])
        for number, piece in enumerate(pieces, 1)
    ]


def _first_line(text: str) -> str:
    """The first line, without its markup."""
    inline = _PARSER.parseInline(text.strip().partition("\n")[0].lstrip("#> "))
    return "".join(token.content for token in inline[0].children or ())
