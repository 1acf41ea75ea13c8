"""Puts the data layer together for a command."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from sre_bot.config.settings import Settings, load_settings, no_settings, read_environment, settings_from
from sre_bot.domain.base import UserError
from sre_bot.domain.evidence import Ledger
from sre_bot.domain.services import ServiceMap
from sre_bot.redact import Redactor

if TYPE_CHECKING:
    from sre_bot.sql.layer import DataLayer
    from sre_bot.store.store import Store


def redactor_for(settings: Settings) -> Redactor:
    secrets = settings.secrets()
    # Every replica has the bot's token, so all of them give an address the same pseudonym.
    return Redactor(secrets, settings.config.redact, key=settings.slack_bot_token or "".join(sorted(secrets)))


@asynccontextmanager
async def settings_for(demo: bool = False, scenario: str | None = None) -> AsyncIterator[Settings]:
    """The operator's settings or, for a demo, settings that point at a scenario's running stand-ins."""
    if not demo and scenario is None:
        yield load_settings()
        return
    from sre_bot.demo.company import serve_company
    from sre_bot.demo.scenario import DEFAULT_SCENARIO, load_scenario

    story = load_scenario(scenario or DEFAULT_SCENARIO)
    async with serve_company(story, read_environment()) as company:
        settings = settings_from(company.variables)
        if story.earlier:
            from sre_bot.demo.history import remember
            from sre_bot.store.store import open_store

            async with open_store(settings) as store:
                await remember(story, store)
        yield settings


@asynccontextmanager
async def existing_store(settings: Settings) -> AsyncIterator[Store | None]:
    """The bot's store, if it has one. A command that only reads does not make one."""
    if not settings.database_url and not any(settings.data_dir.expanduser().glob("*.db")):
        yield None
        return
    from sre_bot.store.store import open_store

    async with open_store(settings) as store:
        yield store


@asynccontextmanager
async def store_to_read(settings: Settings) -> AsyncIterator[Store]:
    """The bot's store or, with a warning, a temporary empty one if it has stored nothing."""
    from sre_bot.store.store import open_store

    async with existing_store(settings) as store:
        if store:
            yield store
            return
    if not settings.found:
        raise UserError(no_settings())
    logging.getLogger(__name__).warning("sre-bot: %s", nothing_stored(settings))
    with TemporaryDirectory() as folder:
        async with open_store(settings.model_copy(update={"data_dir": Path(folder)})) as store:
            yield store


def nothing_stored(settings: Settings) -> str:
    return (
        f"the bot has stored nothing in {settings.data_dir.expanduser().absolute()}; "
        "run this where the bot runs, or set SRE_DATA_DIR or SRE_DATABASE_URL"
    )


@asynccontextmanager
async def open_data(
    settings: Settings, ledger: Ledger | None = None, store: Store | None = None, expects_sql: bool = False
) -> AsyncIterator[DataLayer]:
    """Opens the data layer. With a store, evidence is kept there and past investigations can be queried."""
    from sre_bot.sources.registry import load_sources
    from sre_bot.sql.layer import DataLayer
    from sre_bot.triage.tables import analysis_source

    if not settings.found:
        logging.getLogger(__name__).warning("sre-bot: %s", no_settings())
    sources = load_sources(settings)
    if store is not None:
        from sre_bot.sources.history import history_source

        sources.append(history_source(store))
        ledger = ledger or store.ledger
    config = settings.config
    async with DataLayer(
        sources,
        redactor_for(settings),
        ServiceMap(config.services),
        config.sql,
        config.access.tables,
        ledger,
        analysis_source,
        expects_sql,
    ) as data:
        yield data
