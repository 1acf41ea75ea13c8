"""Finds an incident and its thread, and prints the draft of its postmortem."""

import asyncio
from collections.abc import Sequence

from sre_bot.app.wiring import redactor_for, store_to_read
from sre_bot.cli.terminal import print_markdown, print_progress
from sre_bot.config.settings import Settings, load_settings, read_environment, settings_from
from sre_bot.domain.base import UserError, utc_now
from sre_bot.domain.run import Place, ThreadMessage
from sre_bot.investigation.run.postmortem import draft_postmortem, read_dossier
from sre_bot.reports.audit import Dossier
from sre_bot.reports.postmortem.incident import Incident
from sre_bot.store.archive import Archive, Selection
from sre_bot.store.store import Store

_THREAD_SECONDS = 20


async def of_own(typed: str | None) -> None:
    settings = load_settings()
    async with store_to_read(settings) as store:
        await _print_draft(settings, store, typed)


async def of_demo(name: str | None) -> None:
    from sre_bot.app.bot import running_bot
    from sre_bot.cli.handlers.demo_thread import is_working
    from sre_bot.demo.company import serve_company
    from sre_bot.demo.scenario import DEFAULT_SCENARIO, load_scenario

    scenario = load_scenario(name or DEFAULT_SCENARIO)
    print_progress(f"Running the {scenario.name} scenario first…")
    async with serve_company(scenario, read_environment()) as company:
        settings = settings_from(company.variables)
        async with running_bot(settings, drain_seconds=0) as bot:
            for monitor in scenario.alerts:
                company.slack.fire(scenario.world, monitor)
                await company.slack.sockets.settled()
                while await is_working(bot.store):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            await _print_draft(settings, bot.store, None)


async def _print_draft(settings: Settings, store: Store, typed: str | None) -> None:
    dossier = await _latest(store) if typed is None else await _named(store, typed)
    place = next((record.run.place for record in dossier.runs if record.run.place), None)
    thread = await _thread(settings, store, place) if place else ()
    print_markdown(await draft_postmortem(store, dossier, thread))


async def _named(store: Store, typed: str) -> Dossier:
    dossier = await read_dossier(store, await Archive(store.database).find(typed))
    if not Incident(dossier, None).is_known:
        raise UserError(
            f"{dossier.summary.id} is a question, not an incident; `sre-bot history` lists others"
        )
    return dossier


async def _latest(store: Store) -> Dossier:
    """The latest incident with an alert, fix or verdict. Failing that, a question that found trouble."""
    asked = None
    for summary in await Archive(store.database).summaries(Selection()):
        incident = Incident(await read_dossier(store, summary.id), None)
        if incident.was_handled:
            return incident.dossier
        asked = asked or (incident.dossier if incident.is_known else None)
    if asked:
        return asked
    raise UserError("no incident has been investigated yet; try `sre-bot postmortem --demo`")


async def _thread(settings: Settings, store: Store, place: Place) -> Sequence[ThreadMessage] | None:
    from sre_bot.slack.client.api import SlackError, open_api
    from sre_bot.slack.client.checks import check_bot_token
    from sre_bot.slack.client.directory import Directory
    from sre_bot.slack.outbound.surface import SlackSurface

    try:
        async with asyncio.timeout(_THREAD_SECONDS), open_api(settings) as api:
            directory = Directory(api, await check_bot_token(api), settings.config.access)
            surface = SlackSurface(api, directory, place.channel, store, redactor_for(settings), utc_now)
            return await surface.transcript(place)
    except (UserError, SlackError, TimeoutError) as error:
        print_progress(f"The thread could not be read: {str(error) or 'Slack did not answer in time'}")
        return None
