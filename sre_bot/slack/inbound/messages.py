"""Decides what each Slack message is, and hands it to the inbox. It returns once that is stored."""

import json
import logging
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta

from cachetools import LRUCache
from sqlalchemy.exc import SQLAlchemyError
from tenacity import AsyncRetrying, retry_if_exception_type, wait_exponential

from sre_bot.alerts.parse.reading import read_alerts, read_post
from sre_bot.alerts.parse.status import Ignored
from sre_bot.config.alerting import Alerting
from sre_bot.domain.alert import Alert
from sre_bot.domain.asking import Asking
from sre_bot.domain.base import Clock
from sre_bot.domain.labels import environment_in_name
from sre_bot.domain.run import Place
from sre_bot.intake import metrics
from sre_bot.intake.inbox import Inbox
from sre_bot.intake.notices import too_long
from sre_bot.intake.obeying import Utterance
from sre_bot.intake.small_talk import NOD, reply_to_small_talk
from sre_bot.intake.whereabouts import Surroundings
from sre_bot.slack.client.api import SlackUnavailable
from sre_bot.slack.client.directory import ChannelInfo, Directory
from sre_bot.slack.inbound.help import ASKS_FOR_HELP, help_text
from sre_bot.slack.outbound.surface import SlackSurface
from sre_bot.sources.slack_text import Json, message_text, message_time, shared_files, shared_links
from sre_bot.sources.table import Source
from sre_bot.text.safe import literal

logger = logging.getLogger(__name__)

MAX_POST_CHARACTERS = 200_000

_SUBTYPES_BY_PEOPLE = (None, "thread_broadcast", "file_share")
_APP_REFUSAL = "I answer a workflow only once an operator has added its id, {}, to `access.apps`."
_BARE_MENTION = "What is going on in this thread?"
_BARE_FILE = "What does this show?"


class MessageListener:
    def __init__(
        self,
        inbox: Inbox,
        surface: SlackSurface,
        directory: Directory,
        alert_channels: Collection[ChannelInfo],
        alerting: Alerting,
        sources: Sequence[Source],
        clock: Clock,
    ) -> None:
        self._inbox = inbox
        self._surface = surface
        self._directory = directory
        self._alert_channels = {info.id: info for info in alert_channels}
        self._alert_names = {info.name for info in alert_channels if not info.described}
        self._alerting = alerting
        self._sources = sources
        self._clock = clock
        self._ignored: LRUCache[tuple[str, str, Ignored], bool] = LRUCache(5000)
        self._mention = re.compile(rf"<@{directory.identity.user}(?:\|[^<>]*)?>[:,]?")

    async def receive(self, event: Json, shared: bool) -> None:
        """Stores an event without calling Slack, whose Web API may be down while its socket is up.

        `shared` is what the envelope says of the channel, which can be newer than what we know.
        """
        message = _message_in(event)
        if "ts" not in message or self._directory.identity.wrote(message):
            return
        if not _is_from_app(message):
            if await self._is_for_us(event):
                await self._store_unread({**event, "blocks": None}, shared)
        elif message is event and self.is_mentioned_in(event):
            await self._store_unread(event, shared)
        elif event["type"] == "message" and (known := self._alert_channels.get(event["channel"])):
            info = _with_event_flags(self._directory.last_known(known), event, shared)
            if info.refusal(self._directory.access) or _is_too_large(message):
                await self._store_unread(event, shared)
            else:
                await self._from_alerting_app(event, message, info)
        elif self._alert_names:
            await self._store_unread(event, shared)

    async def _store_unread(self, event: Json, shared: bool) -> None:
        await self._inbox.keep_unread(event["channel"], {"event": event, "shared": shared})

    async def read_stored(self, key: str) -> None:
        await self._inbox.read_unread(key, self._take_stored)

    async def _take_stored(self, content: Json) -> None:
        """Retries for as long as Slack is down. A database error is raised, for the caller to retry."""
        outage = retry_if_exception_type(SlackUnavailable)
        try:
            await AsyncRetrying(retry=outage, wait=wait_exponential(0.5, max=10))(self.take, **content)
        except SQLAlchemyError:
            raise
        except Exception:
            # Trying again would hold up the channel's later messages.
            logger.exception("cannot read a message in %s", content["event"]["channel"])

    async def take(self, event: Json, shared: bool = False) -> None:
        """Handles an event, looking up its sender and channel. Raises `SlackUnavailable` in an outage."""
        message = _message_in(event)
        if "ts" not in message or self._directory.identity.wrote(message):
            return
        if _is_from_app(message):
            await self._from_app(event, message, shared)
        elif await self._is_for_us(event):
            await self._from_person(event, shared)

    async def _is_for_us(self, event: Json) -> bool:
        if event.get("subtype") not in _SUBTYPES_BY_PEOPLE or not event.get("user"):
            return False
        if _is_addressed(event) or self.is_mentioned_in(event):
            return True
        return "thread_ts" in event and (
            self._inbox.is_command(self._question(event))
            or await self._inbox.talking_with(_place(ChannelInfo(event["channel"]), event)) is not None
        )

    async def _from_app(self, event: Json, message: Json, shared: bool) -> None:
        """Only apps in `access.apps` may ask, since a guest can start a workflow and two bots can loop."""
        ids = [message[name] for name in ("workflow_id", "app_id", "bot_id") if message.get(name)]
        asks = message is event and self.is_mentioned_in(event)
        if asks and not set(ids).isdisjoint(self._directory.access.apps):
            await self._from_allowed_app(event, shared)
        elif await self._is_alert_channel(event["channel"]):
            if event["type"] == "message":
                await self._from_alerting_app(event, message, await self._channel_info(event, shared))
        elif asks and ids and event["type"] == "app_mention":
            logger.warning("the app %s mentioned the bot, but is not listed under access.apps", ids[0])
            if "workflow_id" in message:
                place = _place(ChannelInfo(event["channel"]), event)
                await self._surface.reply(place, _APP_REFUSAL.format(literal(ids[0])))

    async def _is_alert_channel(self, channel: str) -> bool:
        if self._alert_names and (await self._directory.channel_info(channel)).name in self._alert_names:
            return True
        return channel in self._alert_channels

    async def _from_allowed_app(self, event: Json, shared: bool) -> None:
        info = await self._channel_info(event, shared)
        if (refusal := info.refusal(self._directory.access)) is None:
            await self._inbox.accept_question(self._question(event) or _BARE_MENTION, _place(info, event))
        elif event["type"] == "app_mention":
            await self._surface.reply(_place(info, event), refusal)

    async def _from_alerting_app(self, event: Json, message: Json, info: ChannelInfo) -> None:
        place = _place(info, message)
        # In shadow mode the bot says nothing in the alert channel, and its findings go elsewhere.
        in_place = self._alerting.shadow_channel is None
        if _is_too_large(message):
            self._ignore(place, Ignored.TOO_LARGE)
            if in_place:
                await self._surface.reply(place, too_long(MAX_POST_CHARACTERS))
            return
        alerts = read_alerts(event, self._inbox.services_in)
        if isinstance(alerts, Ignored):
            self._ignore(place, alerts)
            return
        if self._age(message) > self._alerting.catch_up:
            alerts = [alert for alert in alerts if alert.status == "recovered"]
        if not alerts:
            self._ignore(place, Ignored.TOO_OLD)
        elif in_place and (refusal := info.refusal(self._directory.access)):
            self._ignore(place, Ignored.NOT_ALLOWED)
            await self._surface.reply(place, refusal)
        else:
            # Two channels, such as #alerts-staging and #alerts-prod, may get the very same post.
            named = environment_in_name(info.name)
            alerts = [each.model_copy(update={"environment": each.environment or named}) for each in alerts]
            await self._inbox.accept_post(alerts, place, f"{place.channel}:{place.ts}")

    def _ignore(self, place: Place, why: Ignored) -> None:
        """Logs and counts an ignored post once, though catch-up reads it again."""
        if (key := (place.channel, place.ts, why)) not in self._ignored:
            self._ignored[key] = True
            metrics.IGNORED.labels(why).inc()
            level = logging.INFO if why in (Ignored.NOTICE, Ignored.HANDLED) else logging.WARNING
            logger.log(level, "post ignored", extra={"reason": why, "channel": place.channel, "ts": place.ts})

    async def _from_person(self, event: Json, shared: bool) -> None:
        text = self._question(event)
        addressed = _is_addressed(event)
        asks = addressed or self.is_mentioned_in(event)
        info = await self._channel_info(event, shared)
        place = _place(info, event, event["user"], event.get("team") or self._directory.identity.team)
        refusal = await self._directory.refusal(event["user"], info)
        if not asks and refusal:
            await self._inbox.stop_talking(place)
        elif not asks:
            await self._inbox.accept_reply(await self._utterance(event, text, place, info))
        elif (fixed := refusal or self._fixed_answer(event, text, place)) is None:
            said = await self._utterance(event, text or _BARE_MENTION, place, info)
            await self._inbox.accept_message(replace(said, under=await self._unfiled_alert(place)))
        # A mention arrives as both `message` and `app_mention`, perhaps at two replicas. Reply to one.
        elif addressed:
            if refusal is None and fixed != NOD:
                await self._inbox.talk_with(place, event["user"])
            await self._surface.reply(place, fixed)

    async def _utterance(self, event: Json, text: str, place: Place, info: ChannelInfo) -> Utterance:
        """The message with its surroundings. A top-level mention also gets the channel's recent links."""
        is_dm, is_alerts = event.get("channel_type") == "im", await self._is_alert_channel(info.id)
        is_top = place.ts == place.thread_ts and not is_dm
        recent = await self._directory.recent(info.id, place.ts) if is_top and not is_alerts else []
        around = Surroundings(
            channel_name=info.name,
            topic_links=tuple(shared_links({"text": info.topic})),
            recent_links=tuple(link for message in recent for link in shared_links(message)),
            is_dm=is_dm,
            is_alert_channel=is_alerts,
        )
        files, links = shared_files(event), tuple(shared_links(event))
        asking = Asking(files=files, links=links, channel_name=info.name if is_top else "")
        text = _BARE_FILE if files and text in ("", _BARE_MENTION) else text
        author = await self._directory.name(event["user"])
        zone = await self._directory.time_zone(event["user"])
        return Utterance(text, place, author=author, time_zone=zone, asking=asking, around=around)

    async def _unfiled_alert(self, place: Place) -> Alert | None:
        """The alert that starts this thread, if the bot never filed it: an old one, or another channel's."""
        if place.ts == place.thread_ts or await self._inbox.knows_thread(place):
            return None
        parent = await self._directory.first_in_thread(place.channel, place.thread_ts)
        return None if _is_too_large(parent) or self._directory.identity.wrote(parent) else read_post(parent)

    def is_mentioned_in(self, message: Json) -> bool:
        return self._mention.search(message.get("text") or "") is not None

    def _question(self, event: Json) -> str:
        """The message's text without the bot's mention. Its blocks only repeat the text."""
        return message_text({**event, "text": self._mention.sub("", event.get("text") or ""), "blocks": None})

    def _fixed_answer(self, event: Json, text: str, place: Place) -> str | None:
        if event.get("files"):
            return None
        if ASKS_FOR_HELP.fullmatch(text) or (not text and place.ts == place.thread_ts):
            return help_text(self._sources)
        return reply_to_small_talk(text)

    async def _channel_info(self, event: Json, shared: bool) -> ChannelInfo:
        return _with_event_flags(await self._directory.channel_info(event["channel"]), event, shared)

    def _age(self, message: Json) -> timedelta:
        return self._clock() - message_time(message["ts"])


def _message_in(event: Json) -> Json:
    return event.get("message", {}) if event.get("subtype") == "message_changed" else event


def _is_from_app(message: Json) -> bool:
    return bool(message.get("bot_id") or message.get("subtype") == "bot_message")


def _is_addressed(event: Json) -> bool:
    return event["type"] == "app_mention" or event.get("channel_type") == "im"


def _is_too_large(message: Json) -> bool:
    return len(json.dumps(message, ensure_ascii=False)) > MAX_POST_CHARACTERS


def _with_event_flags(info: ChannelInfo, event: Json, shared: bool) -> ChannelInfo:
    private = info.private or event.get("channel_type") in ("group", "im", "mpim")
    return replace(info, private=private, shared=info.shared or shared)


def _place(info: ChannelInfo, message: Json, user: str | None = None, team: str | None = None) -> Place:
    thread_ts = message.get("thread_ts") or message["ts"]
    return Place(
        channel=info.id, ts=message["ts"], thread_ts=thread_ts, private=info.private, user=user, team=team
    )
