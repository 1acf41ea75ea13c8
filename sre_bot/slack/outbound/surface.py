"""The Slack implementation of `Surface`: a view for each run, transcripts and single posts."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from cachetools import LRUCache

from sre_bot.domain.alert import Alert
from sre_bot.domain.asking import SharedFile
from sre_bot.domain.base import Clock
from sre_bot.domain.caller import PUBLIC
from sre_bot.domain.events import RunState, View
from sre_bot.domain.run import Place, Post, Run, ThreadMessage
from sre_bot.domain.services import ServiceMap
from sre_bot.redact import Redactor
from sre_bot.reports.watch import chart_of
from sre_bot.slack.client.api import SlackApi, SlackError
from sre_bot.slack.client.background import BackgroundTasks
from sre_bot.slack.client.directory import Directory
from sre_bot.slack.client.files import download
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.slack.outbound.cards import CardRefresher
from sre_bot.slack.outbound.charts import Charts
from sre_bot.slack.outbound.messenger import Messenger
from sre_bot.slack.outbound.owners import owner_mention
from sre_bot.slack.outbound.posts import Posts
from sre_bot.slack.outbound.writer import Hooks, ThreadWriter
from sre_bot.slack.render.layout import Extras, may_bear_card, single_message
from sre_bot.sources.slack_text import Json, app_name, message_text, message_time, shared_files
from sre_bot.store.cards import Cards
from sre_bot.store.incidents import Incidents
from sre_bot.store.store import Store
from sre_bot.text.safe import link, literal, shorten

logger = logging.getLogger(__name__)

_MARKED_ANSWERS = 3
# Slack lets some apps read one thread a minute, and an answer should not wait for that.
_TRANSCRIPT_SECONDS = 15


class SlackSurface:
    def __init__(
        self,
        api: SlackApi,
        directory: Directory,
        home: str,
        store: Store,
        redactor: Redactor,
        clock: Clock,
        services: ServiceMap | None = None,
        service_channels: Mapping[str, str] | None = None,
        mentions_owners: bool = True,
    ) -> None:
        self._service_channels = service_channels or {}
        self._mentions_owners = mentions_owners
        self._api = api
        self._directory = directory
        self._home = home
        self._store = store
        self._redactor = redactor
        self._clock = clock
        self._messenger = Messenger(api, directory.identity, store, clock)
        self._writing = BackgroundTasks()
        self._writers: WeakValueDictionary[str, ThreadWriter] = WeakValueDictionary()
        self._charts = Charts(api, store, self._runs_going)
        self._services = services or ServiceMap()
        self._incidents = Incidents(store.database)
        self._cards = Cards(store.database)
        self._bears_card: LRUCache[str, bool] = LRUCache(5000)
        self.cards = CardRefresher(self._cards, self._redraw_card)
        self._refreshing = BackgroundTasks()

    def view(self, run: Run) -> View:
        return self._writer(run)

    async def settle(self, run: Run) -> None:
        if writer := self._writers.get(run.id):
            await writer.settle()
            del self._writers[run.id]

    async def announce(self, key: str, text: str, channel: str | None = None) -> None:
        channel = channel or self._home
        if (await self._directory.channel_info(channel)).refusal(self._directory.access):
            return
        message = single_message(key, text)
        ts = await self._messenger.post_once(channel, None, message, Priority.PERSON)
        await self._messenger.update(Post(channel=channel, ts=ts), lambda: message, Priority.PERSON)

    async def transcript(self, place: Place) -> Sequence[ThreadMessage]:
        """The thread's messages. If Slack will not give them, a notice of that, so the run can go on."""
        try:
            async with asyncio.timeout(_TRANSCRIPT_SECONDS):
                thread = await self._api.thread(place.channel, place.thread_ts, Priority.PERSON)
        except (SlackError, TimeoutError) as error:
            logger.warning("cannot read the thread %s in %s: %r", place.thread_ts, place.channel, error)
            return () if place.ts == place.thread_ts else [_unreadable_notice(place)]
        return await asyncio.gather(*map(self._thread_message, thread))

    async def recent(self, place: Place) -> Sequence[ThreadMessage]:
        found = await self._directory.recent(place.channel, place.ts)
        said = [
            each
            for each in found[::-1]
            if each["ts"] != place.thread_ts and "channel_" not in each.get("subtype", "")
        ]
        return [
            each.model_copy(update={"in_channel": True})
            for each in await asyncio.gather(*map(self._thread_message, said))
        ]

    async def download(self, file: SharedFile) -> bytes:
        return await download(self._api, file)

    async def open_thread(self, alert: Alert, key: str) -> Place:
        info = await self._directory.channel_info(self._service_channels.get(alert.service or "", self._home))
        text = info.refusal(self._directory.access) or _announcement(alert)
        ts = await self._messenger.post_once(
            info.id, None, single_message(f"alert:{key}", text), Priority.ALERT
        )
        return Place(channel=info.id, ts=ts, thread_ts=ts, private=info.private)

    async def home_scope(self) -> str:
        """The scope of the home channel, where `open_thread` posts by default."""
        return self._home if (await self._directory.channel_info(self._home)).private else PUBLIC

    async def permalink(self, place: Place) -> str:
        found = await self._api.read("chat.getPermalink", channel=place.channel, message_ts=place.ts)
        return str(found["permalink"])

    async def reply(self, place: Place, text: str) -> None:
        """Answers a message with fixed Markdown, once."""
        message = single_message(f"reply:{place.channel}:{place.ts}", text)
        await self._messenger.post_once(place.channel, place.thread_ts, message, Priority.PERSON)

    async def redraw(self, run_id: str) -> asyncio.Task[None] | None:
        """Starts bringing a run's messages up to date with the store."""
        run, state = await self._store.run(run_id), await self._store.state(run_id)
        # A run that another replica is still writing catches up at its next edit.
        if run is None or run.place is None or not (state.finished or run_id in self._writers):
            return None
        return self._writer(run).redraw(state)

    def keep_cards_fresh(self) -> None:
        """Starts redrawing stale status cards in the background, until `close`."""
        self._refreshing.start(self.cards.keep_fresh())

    async def close(self) -> None:
        await self._refreshing.cancel()
        await self._writing.cancel()
        await self._charts.close()

    def _runs_going(self) -> int:
        return sum(writer.is_going for writer in self._writers.values())

    def _writer(self, run: Run) -> ThreadWriter:
        if run.place is None:
            raise ValueError(f"run {run.id} has no place in Slack")
        if (writer := self._writers.get(run.id)) is None:
            posts = Posts(self._messenger, self._store, run, run.place)
            hooks = Hooks(self._extras, self._drawn)
            writer = ThreadWriter(run, run.place, posts, self._directory, self._writing, hooks)
            self._writers[run.id] = writer
        return writer

    async def _extras(self, run: Run, place: Place, state: RunState) -> Extras:
        extras = Extras(self._clock(), is_final=state.finished, services=self._services)
        if state.finished and state.answer:
            extras = replace(extras, feedback=await self._store.feedback(run.id))
        if not may_bear_card(run, state):
            if run.kind == "question" and state.brief:
                return replace(extras, standing=await self._incidents.standing(run.investigation_id))
            return extras
        if run.id not in self._bears_card:
            self._bears_card[run.id] = await self._cards.claim(run, place)
        standing = await self._incidents.standing(run.investigation_id, {run.id: state})
        return replace(extras, standing=standing, bears_card=self._bears_card[run.id])

    async def _drawn(self, run: Run, place: Place, state: RunState) -> None:
        if not self._bears_card.get(run.id):
            self.cards.wake()
        if run.kind == "notice":
            for watch in await self._incidents.watches(run.investigation_id):
                if watch.closing_run == run.id:
                    self._charts.add(run.id, place, chart_of(watch))
        elif state.brief and run.kind != "update":
            self._charts.add(run.investigation_id, place, state.brief)
        if state.finished and run.kind == "alert" and self._mentions_owners:
            await self._mention_owner(run, place)

    async def _mention_owner(self, run: Run, place: Place) -> None:
        if any(service.slack_group for service in self._services.listed.values()):
            standing = await self._incidents.standing(run.investigation_id)
            if message := owner_mention(run.investigation_id, standing, self._services):
                await self._messenger.post_once(place.channel, place.thread_ts, message, Priority.ALERT)

    async def _redraw_card(self, run_id: str) -> bool:
        """Redraws a card, and the latest and overturned answers. False if another replica must do it."""
        if (run := await self._store.run(run_id)) is None:
            return True
        if (drawing := await self.redraw(run_id)) is None:
            return run.status not in ("queued", "running")
        await asyncio.shield(drawing)
        standing = await self._incidents.standing(run.investigation_id)
        judged = [ruling.run_id for ruling in standing.rulings[-_MARKED_ANSWERS:]]
        for other in filter(None, {*judged, standing.look.run.id if standing.look else None} - {run_id}):
            if drawing := await self.redraw(other):
                await asyncio.shield(drawing)
        return True

    async def _thread_message(self, message: Json) -> ThreadMessage:
        author = app_name(message) or await self._directory.name(message.get("user", ""))
        return ThreadMessage(
            time=message_time(message["ts"]),
            author=self._redactor.text(author),
            text=self._redactor.text(message_text(message)),
            own=self._directory.identity.wrote(message),
            by_app=app_name(message) is not None,
            by_outsider=app_name(message) is None
            and await self._directory.is_outsider(message.get("user", "")),
            files=tuple(
                each.model_copy(update={"name": self._redactor.text(each.name)})
                for each in shared_files(message)
            ),
        )


def _unreadable_notice(place: Place) -> ThreadMessage:
    text = "(This thread's messages could not be read from Slack.)"
    return ThreadMessage(
        time=message_time(place.thread_ts), author="Slack", text=text, own=False, by_app=True
    )


def _announcement(alert: Alert) -> str:
    title = link(alert.title, alert.url) if alert.url else literal(alert.title)
    facts = " · ".join(filter(None, (alert.service, alert.environment, alert.severity)))
    status = "🔴 **Firing:**" if alert.status == "firing" else "✅ **Recovered:**"
    return "\n\n".join(filter(None, (f"{status} {title}", literal(facts), literal(shorten(alert.text, 500)))))
