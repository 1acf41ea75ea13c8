"""Gathers the conversation before a run: its thread, and related messages in the channel or DM."""

from collections.abc import Sequence

from sre_bot.domain.assessment import Assessment
from sre_bot.domain.events import Surface
from sre_bot.domain.run import Place, Run, ThreadMessage
from sre_bot.investigation.run.reports import read_outline
from sre_bot.reports.follow_through.catch_up import render_catch_up
from sre_bot.store.store import Store

_MOST_TURNS = 8
_MOST_OF_CHANNEL = 25


async def read_talk(run: Run, place: Place, store: Store, surface: Surface) -> list[ThreadMessage]:
    """Oldest first. A report has a channel's messages only if the whole channel is about its incident."""
    asking = run.asking
    said = list(await surface.transcript(place))
    if run.kind in ("postmortem", "report"):
        home = (await store.investigation(run.incident_id)).place
        if home and (home.channel, home.thread_ts) != (place.channel, place.thread_ts):
            said += await surface.transcript(home)
        said += await surface.recent(place) if asking and asking.is_incident_channel else ()
    elif asking:
        said += (await surface.recent(place))[-_MOST_OF_CHANNEL:] if asking.channel_name else ()
        said += await _turns_elsewhere(run, place, store, asking.follows)
        if asking.incident:
            record = render_catch_up(await read_outline(store, asking.incident), (), run.created_at)
            said.append(ThreadMessage(time=run.created_at, author="", text=record, own=True))
    return sorted(dict.fromkeys(said), key=lambda message: message.time)


async def _turns_elsewhere(
    run: Run, place: Place, store: Store, follows: str | None
) -> Sequence[ThreadMessage]:
    """Earlier questions and answers in this channel's other threads: each top-level message starts one."""
    runs = [*(await store.runs(follows) if follows else ()), *await store.runs(run.investigation_id)]
    earlier = [
        each
        for each in runs
        if each.kind in ("question", "report") and each.created_at <= run.created_at and each.place
        if each.place.channel == place.channel and each.place.thread_ts != place.thread_ts
    ]
    turns = []
    for each in earlier[-_MOST_TURNS:]:
        state = await store.state(each.id)
        body = state.answer.body if state.answer else None
        reply = (body.summary if isinstance(body, Assessment) else body).text if body else state.document
        turns.append(ThreadMessage(time=each.created_at, author="asked earlier", text=each.text))
        turns += [ThreadMessage(time=each.created_at, author="", text=reply, own=True)] if reply else []
    return turns
