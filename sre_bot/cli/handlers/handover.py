"""Prints a handover from the store."""

from pydantic_core import to_json

from sre_bot.app.wiring import existing_store, nothing_stored
from sre_bot.cli.commands.options import Format
from sre_bot.cli.terminal import print_markdown
from sre_bot.config.settings import load_settings, no_settings
from sre_bot.config.times import parse_time
from sre_bot.domain.base import UserError, utc_now
from sre_bot.investigation.run.reports import read_handover
from sre_bot.reports.handover import Handover


async def print_handover(since: str | None, output: Format) -> None:
    settings, now = load_settings(), utc_now()
    if not settings.found:
        raise UserError(no_settings())
    start = parse_time(since, now) if since else now - settings.config.handover.since
    async with existing_store(settings) as store:
        if store is None:
            raise UserError(nothing_stored(settings))
        handover = await read_handover(store, None, start, now)
    if output is Format.JSON:
        print(to_json(_as_data(handover)).decode())
    else:
        print_markdown(handover.render())


def _as_data(handover: Handover) -> dict[str, object]:
    shift = handover.shift
    return {
        "since": shift.since,
        "until": shift.now,
        "open": shift.open,
        "recovered": shift.over,
        "noisy_rules": shift.noisy,
        "firings": [firing for own in shift.incidents.values() for firing in own],
    }
