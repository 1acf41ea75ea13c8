"""What `sre-bot status` finds and prints."""

import asyncio
import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack

from sre_bot.app.wiring import open_data, settings_for
from sre_bot.cli.commands.options import Format
from sre_bot.cli.setup import checks
from sre_bot.cli.setup.checks import Check, attempt
from sre_bot.cli.setup.coverage import ServiceCoverage, coverage
from sre_bot.cli.setup.coverage_table import service_checks, table_lines
from sre_bot.config.settings import Settings, no_settings
from sre_bot.domain.base import Frozen, UserError
from sre_bot.investigation.models import model_names
from sre_bot.sources.registry import bundled, missing_settings
from sre_bot.sql.layer import DataLayer
from sre_bot.text.figures import counted, listed
from sre_bot.text.safe import printable
from sre_bot.triage.advise.playbooks import load_playbooks


class Status(Frozen):
    checks: Sequence[Check]
    services: Sequence[ServiceCoverage] = ()
    who_can_ask: str = ""
    model_data: str = ""

    @property
    def failures(self) -> int:
        return sum(check.state == "failed" for check in self.checks)


async def show_status(output: Format, demo: bool, scenario: str | None) -> bool:
    """Prints the status, and returns False if a check failed."""
    # The libraries would log the same failures again, unredacted.
    logging.basicConfig(handlers=[logging.NullHandler()])
    try:
        async with settings_for(demo, scenario) as settings:
            if not settings.found:
                raise UserError(no_settings())
            status = await find_status(settings)
    except UserError as error:
        status = Status(checks=[Check(name="Settings", state="failed", detail=str(error))])
    if output is Format.JSON:
        print(json.dumps({"ok": not status.failures, **status.model_dump(mode="json")}))
    else:
        print(printable("\n".join(_lines(status))))
    return not status.failures


async def find_status(settings: Settings) -> Status:
    files, slack, database, (of_data, services, labels), models = await asyncio.gather(
        attempt("Settings", _files(settings)),
        checks.slack_checks(settings),
        attempt("Database", checks.database(settings)),
        _data_checks(settings),
        checks.model_checks(settings),
    )
    return Status(
        checks=checks.without_secrets([files, *slack, *models, database, *of_data], settings),
        services=services,
        who_can_ask=_who_can_ask(settings),
        model_data=_model_data(settings, labels),
    )


async def _files(settings: Settings) -> str:
    load_playbooks(settings.resolve(path) for path in settings.config.playbooks)
    return (
        f"read {settings.config_file}" if settings.config_file else "no sre-bot.yaml, so the defaults apply"
    )


async def _data_checks(settings: Settings) -> tuple[list[Check], list[ServiceCoverage], list[str]]:
    async with AsyncExitStack() as stack:
        try:
            data = await stack.enter_async_context(open_data(settings))
        except UserError as error:
            return [Check(name="Sources", state="failed", detail=str(error))], [], []
        sources, servers, services = await asyncio.gather(
            asyncio.gather(*(attempt(f"Source {source.name}", source.check()) for source in data.sources)),
            _server_checks(settings, data),
            coverage(data),
        )
        found = [*sources, *_sources_off(settings, data), *servers, *service_checks(services, data)]
        return found, services, [*(source.label for source in data.sources), *settings.config.mcp_servers]


def _sources_off(settings: Settings, data: DataLayer) -> Iterator[Check]:
    on = {source.name for source in data.sources} | {each.type for each in settings.config.sources.values()}
    for kind, manifest in bundled().items():
        missing = missing_settings(manifest, settings.environment)
        if kind not in on and missing != manifest.required_settings:
            yield Check(name=f"Source {kind}", state="warning", detail=f"off; set {listed(missing)} too")
    if not on - {"slack"} and not settings.config.mcp_servers:
        yield Check(name="Sources", state="warning", detail="none is connected; run `sre-bot init`")


async def _server_checks(settings: Settings, data: DataLayer) -> list[Check]:
    if not settings.config.mcp_servers:
        return []
    from sre_bot.mcp.upstream.servers import OutsideServers

    async with OutsideServers(settings.config.mcp_servers, data) as servers:
        found = []
        for server in servers.health():
            name, entry = f"MCP server {server.name}", f"mcpServers.{server.name}"
            if server.problem:
                found.append(Check(name=name, state="failed", detail=f"{server.problem}; check {entry}"))
            elif server.tools:
                found.append(Check(name=name, state="ok", detail=counted(len(server.tools), "tool")))
            else:
                detail = f"no tool is marked read-only; list those that only read under {entry}.allow"
                found.append(Check(name=name, state="warning", detail=detail))
        return found


def _who_can_ask(settings: Settings) -> str:
    access = settings.config.access
    askers = f"Only {', '.join(access.ask)}" if access.ask else "Every full member of the Slack workspace"
    approvers = f"Only {', '.join(access.approve)}" if access.approve else "The same people"
    shared = f" except {', '.join(access.shared_channels)}" if access.shared_channels else ""
    apps = f" These workflows and apps can ask too, whoever starts them: {', '.join(access.apps)}."
    return (
        f"{askers}; never guests or people from other organisations. {approvers} may approve a fix, which"
        f" executes nothing.{apps * bool(access.apps)} No findings are posted in externally shared"
        f" channels{shared}."
    )


def _model_data(settings: Settings, labels: Sequence[str]) -> str:
    try:
        models = list(model_names(settings).values())
    except UserError:
        models = ["the model"]
    if not models:
        return "Nothing, because no model is set."
    access, own = settings.config.access, settings.config.redact
    limits = {"tables": access.tables, "repositories": access.repositories}
    narrowed = "".join(
        f" Only these {kind} can be read: {', '.join(patterns) or 'none'}."
        for kind, patterns in limits.items()
        if patterns != ("*",)
    )
    return (
        f"The alert or question, its Slack thread, your service notes, and the rows that queries read from"
        f" {listed([*labels, 'past investigations'], 30)} go to {listed(models)}. Rows can hold log lines,"
        " stack traces, source code and chat. Your credentials, common token formats, private keys,"
        f" passwords, card numbers{', your own patterns' * bool(own)} and e-mail addresses are redacted"
        f" first.{narrowed}"
    )


def _lines(status: Status) -> Iterator[str]:
    width = max(len(check.name) for check in status.checks)
    yield from (check.line(width) for check in status.checks)
    if status.services:
        yield from ("", *table_lines(status.services))
    if status.who_can_ask:
        yield f"\nWho can ask: {status.who_can_ask}"
        yield f"\nWhat goes to the model: {status.model_data}"
    yield f"\n{counted(status.failures, 'check')} failed." if status.failures else "\nReady."
