"""The checks that `init` makes one by one and `status` makes all at once. Each is a real request."""

import asyncio
from collections.abc import Awaitable
from typing import Literal

from sre_bot.app.wiring import redactor_for
from sre_bot.config.settings import Settings
from sre_bot.domain.base import Frozen, UserError
from sre_bot.investigation.models import model_names, read_prompt
from sre_bot.investigation.run.outcome import NO_MODEL
from sre_bot.redact import Redactor
from sre_bot.slack.client import checks as slack
from sre_bot.slack.client.api import open_api
from sre_bot.sources.table import SourceError
from sre_bot.store.archive import Archive
from sre_bot.store.store import open_store
from sre_bot.text.figures import counted
from sre_bot.text.safe import printable

PATIENCE_SECONDS = 30

State = Literal["ok", "warning", "failed"]
_MARKS: dict[State, str] = {"ok": "✓", "warning": "!", "failed": "✗"}


class Check(Frozen):
    name: str
    state: State
    detail: str
    """What was found or, for a warning or a failure, what to do."""

    def redacted(self, redactor: Redactor) -> "Check":
        return self.model_copy(update={"detail": " ".join(printable(redactor.text(self.detail)).split())})

    def line(self, width: int = 0) -> str:
        return printable(f"{_MARKS[self.state]} {self.name + ':':<{width + 1}} {self.detail}")


async def attempt(name: str, probe: Awaitable[str]) -> Check:
    try:
        return Check(name=name, state="ok", detail=await asyncio.wait_for(probe, PATIENCE_SECONDS))
    except (UserError, SourceError) as error:
        detail = str(error)
    except TimeoutError:
        detail = f"no answer in {PATIENCE_SECONDS} s; check its address, the firewall and HTTPS_PROXY"
    except Exception as error:
        # A wrong address can answer with anything, and the other checks are still wanted.
        detail = f"an unexpected answer ({type(error).__name__}: {error}); check its address"
    return Check(name=name, state="failed", detail=detail)


async def bot_token(settings: Settings) -> str:
    async with open_api(settings) as api:
        identity = await slack.check_bot_token(api)
    return f"@{identity.name}, with the scopes that it needs"


async def app_token(settings: Settings) -> str:
    async with open_api(settings) as api:
        await slack.check_app_token(api, settings.slack_app_token)
    return "Socket Mode is on"


async def channels(settings: Settings) -> str:
    async with open_api(settings) as api:
        found = await slack.check_channels(api, settings, await slack.check_bot_token(api))
    watched = "watches " + ", ".join(f"#{info.name}" for info in found.alerts)
    return f"{watched}; answers in #{found.home.name}" if settings.config.alerts.shadow_channel else watched


async def slack_checks(settings: Settings) -> list[Check]:
    bot, app, joined = await asyncio.gather(
        attempt("Slack bot token", bot_token(settings)),
        attempt("Slack app token", app_token(settings)),
        attempt("Slack channels", channels(settings)),
    )
    if bot.state == "failed":
        joined = Check(name=joined.name, state="warning", detail="not checked until the bot token works")
    return [bot, app, joined]


async def model_checks(settings: Settings) -> list[Check]:
    try:
        if not (names := model_names(settings)):
            return [Check(name="Model", state="warning", detail=f"{NO_MODEL} The brief needs none.")]
        read_prompt(settings)
    except UserError as error:
        return [Check(name="Model", state="failed", detail=str(error))]
    from sre_bot.cli.setup.model_check import greet

    labels = ("Model", "Fallback model")
    return await asyncio.gather(
        *(
            attempt(label, greet(setting, name, settings.environment))
            for label, (setting, name) in zip(labels, names.items(), strict=False)
        )
    )


async def database(settings: Settings) -> str:
    async with open_store(settings) as store:
        kept = counted(await Archive(store.database).count(), "investigation")
        url, file = store.database.url, store.database.file
    return f"SQLite at {file}, {kept}" if file else f"PostgreSQL at {url.host or 'its socket'}, {kept}"


def without_secrets(checks: list[Check], settings: Settings) -> list[Check]:
    redactor = redactor_for(settings)
    return [check.redacted(redactor) for check in checks]
