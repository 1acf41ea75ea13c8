"""An incident so far, for somebody who has just joined."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial

from sre_bot.domain.run import ThreadMessage
from sre_bot.domain.watch import Watch
from sre_bot.reports.markdown import render_action
from sre_bot.reports.outline import Outline
from sre_bot.reports.postmortem import thread
from sre_bot.text.figures import clock, listed, sentence
from sre_bot.text.safe import literal, shorten

_MOST_EVENTS = 6


def render_catch_up(outline: Outline, said: Sequence[ThreadMessage], now: datetime) -> str:
    standing = outline.standing
    lines = [f"**{outline.state_words(now)}** (UTC): {outline.heading()}"]
    if outline.impact and standing.brief:
        lines.append(f"Impact at {clock(standing.brief.time, now)}: {literal(outline.impact)}.")
    lines.append(f"{outline.cause_words()}.")
    if standing.rulings:
        lines.append(f"Ruled out: {literal(listed(shorten(each.label, 80) for each in standing.rulings))}.")
    if events := _event_lines(outline, said, now):
        lines.append("\n".join(f"- {line}" for line in events))
    if step := outline.next_step:
        lines.append(f"**Next:** {render_action(step, standing.links, numbered=False)}")
    if standing.owner:
        lines.append(f"Owner: <@{standing.owner}>")
    elif not outline.ended:
        lines.append("Nobody has taken it yet.")
    return "\n\n".join(lines)


def _event_lines(outline: Outline, said: Sequence[ThreadMessage], now: datetime) -> list[str]:
    """The main events in time order. The latest stated cause and the fixes are kept before others."""
    watches = [watch for watch in outline.standing.watches if watch.fix]
    causes, actions = (
        _quoted(thread.besides(watches, find(said))) for find in (thread.causes, thread.actions)
    )
    alerts = [
        (episode.alert.time, f"also fired: {shorten(episode.alert.title, 80)}")
        for episode in outline.standing.episodes[1:]
    ]
    latest_first = partial(sorted, reverse=True)
    ranked = [
        *latest_first(causes)[:1],
        *latest_first(_fixes(watches)),
        *latest_first(alerts + causes + actions),
    ]
    events = list(dict.fromkeys(ranked))
    lines = [f"{clock(time, now)} {literal(sentence(text))}" for time, text in sorted(events[:_MOST_EVENTS])]
    more = len(events) - len(lines)
    return [*lines, f"And {more} more."] if more else lines


def _fixes(watches: Iterable[Watch]) -> Iterator[tuple[datetime, str]]:
    for watch in watches:
        if watch.fix:
            effect = ", which changed nothing" if watch.outcome == "unchanged" else ""
            yield watch.fix.time, f"fix: {watch.fix.text}{effect}"


def _quoted(remarks: Iterable[thread.ThreadRemark]) -> list[tuple[datetime, str]]:
    return [(remark.time, f"“{shorten(remark.text, 160)}”") for remark in remarks]
