"""The checks made at start. Each raises `UserError` with the fix; `init` and `status` make them too."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sre_bot.config.settings import Settings
from sre_bot.domain.base import UserError
from sre_bot.slack.client.api import Refused, SlackApi, SlackUnavailable
from sre_bot.slack.client.channels import find_channel
from sre_bot.slack.client.directory import ChannelInfo, Identity
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.slack.manifest import bot_scopes

logger = logging.getLogger(__name__)

_BOT_TOKEN = "the Bot User OAuth Token (xoxb-…) from the Slack app's OAuth & Permissions page"
_APP_TOKEN = "an app-level token (xapp-…) with connections:write, from the Slack app's Basic Information page"
_TOKEN_KINDS = {"xoxp-": "a user token", "xoxb-": "a bot token", "xapp-": "an app-level token"}
_OPTIONAL_SCOPES = {
    "assistant:write": "suggested prompts",
    "files:read": "the files that people share",
    "files:write": "charts",
    "im:read": "DMs sent while it was away",
    "mpim:history": "group DMs",
    "mpim:read": "group DMs",
}
"""Each scope that the bot can run without, and the feature that is then lost."""


@dataclass(frozen=True)
class Channels:
    alerts: list[ChannelInfo]
    home: ChannelInfo
    """Where the bot opens threads of its own: the shadow channel, or else the first alert channel."""
    of_services: dict[str, ChannelInfo] = field(default_factory=dict)
    handover: ChannelInfo | None = None


def check_token_forms(settings: Settings) -> None:
    """Checks that both tokens are set and of the right kind, without calling Slack."""
    _check_form("SLACK_BOT_TOKEN", settings.slack_bot_token, "xoxb-", _BOT_TOKEN)
    _check_form("SLACK_APP_TOKEN", settings.slack_app_token, "xapp-", _APP_TOKEN)


async def check_bot_token(api: SlackApi) -> Identity:
    _check_form("SLACK_BOT_TOKEN", api.client.token, "xoxb-", _BOT_TOKEN)
    with _explained("SLACK_BOT_TOKEN", f"use {_BOT_TOKEN}"):
        found = await api.send("auth.test", Priority.PERSON, api.client.auth_test)
    if granted := found.headers.get("X-OAuth-Scopes"):
        known = (*granted.replace(",", " ").split(), *_OPTIONAL_SCOPES)
        if missing := [scope for scope in bot_scopes() if scope not in known]:
            raise UserError(
                f"the Slack app lacks {', '.join(missing)}; add the scope under OAuth & Permissions,"
                " then reinstall the app"
            )
        for scope in sorted(_OPTIONAL_SCOPES.keys() - set(granted.replace(",", " ").split())):
            logger.warning(
                "the Slack app lacks %s, so the bot goes without %s", scope, _OPTIONAL_SCOPES[scope]
            )
    name = found.get("user", "sre-bot")
    return Identity(
        found["user_id"], found.get("bot_id", ""), name, found["team_id"], found.get("enterprise_id")
    )


async def check_app_token(api: SlackApi, token: str | None) -> str:
    """Returns a Socket Mode URL, which is good for one connection."""
    checked = _check_form("SLACK_APP_TOKEN", token, "xapp-", _APP_TOKEN)
    with _explained("SLACK_APP_TOKEN", f"turn on Socket Mode and use {_APP_TOKEN}"):
        opened = await api.send(
            "apps.connections.open",
            Priority.PERSON,
            lambda: api.client.apps_connections_open(app_token=checked),
        )
    return str(opened["url"])


async def check_channels(api: SlackApi, settings: Settings, identity: Identity) -> Channels:
    shadow = settings.config.alerts.shadow_channel
    if not settings.alert_channels:
        raise UserError("SRE_ALERT_CHANNELS names no channel; set it to one such as #alerts")
    with _explained("the request for its channels", "reinstall the app from the manifest"):
        alerts = [await _alert_channel(api, name, identity) for name in settings.alert_channels]
        written = [await _joined(api, shadow, "alerts.shadow_channel", identity)] if shadow else alerts
        of_services = await _service_channels(api, settings, identity)
        name = settings.config.handover.slack_channel
        handover = await _joined(api, name, "handover.slack_channel", identity) if name else None
    for info in filter(None, (*written, *of_services.values(), handover)):
        if info.shared and info.refusal(settings.config.access):
            raise UserError(
                f"#{info.name} is shared with another organisation; choose another channel, or allow it"
                " under access.shared_channels in sre-bot.yaml"
            )
    return Channels(alerts, written[0], of_services, handover)


async def _service_channels(api: SlackApi, settings: Settings, identity: Identity) -> dict[str, ChannelInfo]:
    """Each service's own channel. Empty in shadow mode, where the bot posts only in the shadow channel."""
    config, infos = settings.config, {}
    named = {} if config.alerts.shadow_channel else config.services
    channels = {name: service.slack_channel for name, service in named.items() if service.slack_channel}
    for service, channel in channels.items():
        if channel not in infos:
            infos[channel] = await _joined(api, channel, f"services.{service}.slack_channel", identity)
    return {service: infos[channel] for service, channel in channels.items()}


async def _alert_channel(api: SlackApi, name: str, identity: Identity) -> ChannelInfo:
    """Finds an alert channel. If Slack will not list it, posts are matched to it by name instead."""
    try:
        return await _joined(api, name, "SRE_ALERT_CHANNELS", identity)
    except Refused as refusal:
        if refusal.error == "missing_scope":
            raise
        logger.warning(
            "Slack will not list its channels (%s), so alerts that are missed in %s cannot be found later;"
            " give SRE_ALERT_CHANNELS as ids",
            refusal.error,
            name,
        )
        return ChannelInfo(name, name.removeprefix("#").lower(), described=False)


async def _joined(api: SlackApi, name: str, setting: str, identity: Identity) -> ChannelInfo:
    channel = await find_channel(api, name)
    invite = f"type `/invite @{identity.name}` in it"
    if channel is None or channel.get("is_archived"):
        raise UserError(
            f"Slack shows no open channel {name}; correct {setting} or, if it is private, {invite}"
        )
    info = ChannelInfo.of(channel)
    # The list of the bot's own channels leaves this field out.
    if not channel.get("is_member", True):
        raise UserError(f"the bot has not joined #{info.name}; {invite}")
    return info


def _check_form(setting: str, token: str | None, prefix: str, wanted: str) -> str:
    if not token:
        raise UserError(f"{setting} is not set; run `sre-bot init`, or set it to {wanted}")
    if not token.startswith(prefix) or not (token.isascii() and token.isprintable()):
        kind = (
            f"{_TOKEN_KINDS[token[:5]]} ({token[:5]}…)"
            if token[:5] in _TOKEN_KINDS.keys() - {prefix}
            else None
        )
        raise UserError(f"{setting} is {kind or 'not a Slack token'}; use {wanted}")
    return token


@contextmanager
def _explained(what: str, fix: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise UserError(f"Slack rejected {what} ({refusal.error}); {fix}") from None
    except SlackUnavailable as error:
        raise UserError(f"cannot reach Slack ({error}); check SLACK_API_URL and HTTPS_PROXY") from None
