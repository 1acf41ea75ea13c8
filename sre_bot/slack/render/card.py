"""The status card: an incident as it stands now, on one phone screen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sre_bot.domain.events import RunState
from sre_bot.domain.run import Run
from sre_bot.domain.services import ServiceMap
from sre_bot.domain.standing import Standing
from sre_bot.slack.render import mrkdwn
from sre_bot.slack.render.blocks import Button, actions, button
from sre_bot.slack.render.card_lines import CardLine, CardLines
from sre_bot.slack.render.feedback import card_buttons
from sre_bot.slack.render.queries import headline, queries_button
from sre_bot.sources.slack_text import Json
from sre_bot.text.safe import clipped, shorten

MAX_VISIBLE = 800

_SHORTEST = 30
_PROGRESS_QUERIES = 3
_PROGRESS_SQL = 110


@dataclass(frozen=True)
class Card:
    notification: str
    blocks: list[Json]
    is_placeholder: bool


def draw_card(run: Run, state: RunState, standing: Standing, services: ServiceMap, now: datetime) -> Card:
    """`run` is the run whose first message holds the card."""
    words = CardLines(standing, services, now, state)
    buttons = list(_buttons(run, state, standing, now))
    lines = [*words.lines(), *(_progress(state) if not state.finished and not state.answer else ())]
    room = MAX_VISIBLE - sum(len(each["text"]["text"]) + 2 for each in buttons)
    links = standing.links.records
    time = standing.brief.time if standing.brief else now

    def written(line: CardLine) -> str:
        return line.before + mrkdwn.inline(line.text, links, time) + line.after

    kept = _fitted(lines, [mrkdwn.visible_length(written(line)) + 1 for line in lines], room)
    large = "\n".join(written(line) for line in kept if not line.small)
    small = "\n".join(written(line) for line in kept if line.small)
    blocks = [mrkdwn.section(large), *([mrkdwn.context(small)] if small else [])]
    return Card(
        words.notification, [*blocks, *([actions(*buttons)] if buttons else [])], words.is_placeholder
    )


def _fitted(lines: Sequence[CardLine], lengths: Sequence[int], room: int) -> list[CardLine]:
    """Fits the lines into `room`. Rank 0 lines are shortened if need be; others are added whole, by rank."""
    needed = [at for at, line in enumerate(lines) if not line.rank]
    limit = max((len(lines[at].text) for at in needed), default=0)

    def used() -> int:
        return sum(lengths[at] - max(len(lines[at].text) - limit, 0) for at in needed)

    while used() > room and limit > _SHORTEST:
        limit = min(limit - 5, room)
    kept = {at: replace(lines[at], text=clipped(lines[at].text, limit)) for at in needed}
    room -= used()
    for at in sorted(set(range(len(lines))) - set(needed), key=lambda at: (lines[at].rank, at)):
        if lengths[at] <= room:
            kept[at], room = lines[at], room - lengths[at]
    return [kept[at] for at in sorted(kept)]


def _progress(state: RunState) -> Iterator[CardLine]:
    """The latest queries, ranked so that the oldest is dropped first when room is short."""
    for age, query in enumerate(reversed(state.queries[-_PROGRESS_QUERIES:])):
        sql = shorten(query.sql, _PROGRESS_SQL).replace("`", "'")
        yield CardLine(text=f"{shorten(headline(query), 100)} `{sql}`", rank=4 + 10 * age, small=True)


def _buttons(run: Run, state: RunState, standing: Standing, now: datetime) -> Iterator[Json]:
    if not state.finished:
        yield button(Button.STOP, run.id)
        return
    look = standing.look
    if look and look.state.finished:
        yield from card_buttons(standing, look, now)
    shown = look if look and look.state.finished else None
    yield from queries_button((shown.run if shown else run).id, (shown.state if shown else state).queries)
