"""Connects Slack to the inbox. An event is acknowledged only once it has been stored."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from sre_bot.config.settings import Settings
from sre_bot.domain.base import Clock, utc_now
from sre_bot.domain.services import ServiceMap
from sre_bot.intake.inbox import Inbox
from sre_bot.redact import Redactor
from sre_bot.slack.client.api import SlackApi, open_api
from sre_bot.slack.client.background import BackgroundTasks
from sre_bot.slack.client.checks import (
    Channels,
    check_app_token,
    check_bot_token,
    check_channels,
    check_token_forms,
)
from sre_bot.slack.client.connection import SocketConnection
from sre_bot.slack.client.directory import Directory
from sre_bot.slack.inbound.buttons import Buttons
from sre_bot.slack.inbound.catch_up import CatchUp
from sre_bot.slack.inbound.messages import MessageListener
from sre_bot.slack.inbound.missed import MissedQuestions
from sre_bot.slack.outbound.surface import SlackSurface
from sre_bot.slack.render.blocks import Button
from sre_bot.slack.render.feedback import CAUSE_DIALOG
from sre_bot.sources.slack_text import Json
from sre_bot.sources.table import Source
from sre_bot.store.store import Store

# At DEBUG the SDK logs whole messages, which have not been redacted yet.
logging.getLogger("slack_sdk").setLevel(logging.WARNING)


class SlackApp:
    def __init__(
        self,
        settings: Settings,
        api: SlackApi,
        directory: Directory,
        channels: Channels,
        store: Store,
        redactor: Redactor,
        clock: Clock,
    ) -> None:
        services = ServiceMap(settings.config.services)
        own = {service: info.id for service, info in channels.of_services.items()}
        is_shadow = settings.config.alerts.shadow_channel is not None
        self.surface = SlackSurface(
            api, directory, channels.home.id, store, redactor, clock, services, own, not is_shadow
        )
        self.channels = channels
        self._settings = settings
        self._api = api
        self._directory = directory
        self._alert_channels = channels.alerts
        self._store = store
        self._clock = clock
        self._connection: SocketConnection | None = None

    async def ready(self) -> bool:
        return self._connection is not None and await self._connection.is_up()

    async def alive(self) -> bool:
        return self._connection is None or not self._connection.is_stuck

    def message_listener(self, inbox: Inbox, sources: Sequence[Source]) -> MessageListener:
        alerting = self._settings.config.alerts
        return MessageListener(
            inbox, self.surface, self._directory, self._alert_channels, alerting, sources, self._clock
        )

    @asynccontextmanager
    async def listening(self, inbox: Inbox, listener: MessageListener) -> AsyncIterator[None]:
        """Receives Slack's events while inside the block. Posting still works after it."""
        settings, directory, alerting = self._settings, self._directory, self._settings.config.alerts
        buttons = Buttons(self._api, inbox, self.surface, directory, self._store)
        catch_up = CatchUp(
            self._api, listener, directory.identity, self._store, alerting.catch_up, self._clock
        )
        await catch_up.watch([info.id for info in self._alert_channels if info.described])
        missed = MissedQuestions(self._api, listener, directory.identity, self._store, self._clock)
        url = await check_app_token(self._api, settings.slack_app_token)
        handle, token = partial(_dispatch, listener, buttons), settings.slack_app_token or ""
        self._connection = SocketConnection(handle, self._api.client, token, url, settings.environment)
        reading = BackgroundTasks()
        try:
            async with self._connection.open():
                reading.start(catch_up.repeat())
                reading.start(missed.repeat(self._connection))
                yield
        finally:
            self._connection = None
            await reading.cancel()


async def _dispatch(listener: MessageListener, buttons: Buttons, payload: Json) -> None:
    match payload:
        case {"event": {"type": "message" | "app_mention"} as event}:
            await listener.receive(event, shared=bool(payload.get("is_ext_shared_channel")))
        case {"type": "block_actions", "actions": [{"action_id": action}, *_]} if action in tuple(Button):
            await buttons.pressed(payload)
        case {"type": "view_submission", "view": {"callback_id": dialog}} if dialog == CAUSE_DIALOG:
            await buttons.cause_given(payload)


@asynccontextmanager
async def connect_slack(
    settings: Settings, store: Store, redactor: Redactor, clock: Clock = utc_now
) -> AsyncIterator[SlackApp]:
    check_token_forms(settings)
    async with open_api(settings) as api:
        identity = await check_bot_token(api)
        channels = await check_channels(api, settings, identity)
        directory = Directory(api, identity, settings.config.access)
        app = SlackApp(settings, api, directory, channels, store, redactor, clock)
        app.surface.keep_cards_fresh()
        try:
            yield app
        finally:
            await app.surface.close()
