"""`sre.changes`: a version label that takes a new value is a deploy."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from sre_bot.sources.scans import bounds, merged
from sre_bot.sources.table import Page, Row, Scan, Unseen
from sre_bot.sources.vendors.prometheus.addresses import PeerAddress
from sre_bot.sources.vendors.prometheus.catalog import Party
from sre_bot.sources.vendors.prometheus.gauges import Build
from sre_bot.sources.vendors.prometheus.grid import TimeGrid, Values
from sre_bot.sources.vendors.prometheus.keeper import CatalogKeeper
from sre_bot.sources.vendors.prometheus.metrics import catalog_for, entity_names
from sre_bot.sources.vendors.prometheus.readings import RecipeReader, RecipeRequest, combined
from sre_bot.sources.vendors.prometheus.recipes import VERSION
from sre_bot.sources.vendors.prometheus.retention import unheld

_LEAD = timedelta(minutes=10)
"""Read before the range, to see what a deploy at its very start replaced."""
_MOST_REFINED = 10
_ROLLOUT_SECONDS = 900


@dataclass(frozen=True)
class _Deploy:
    order: RecipeRequest
    party: Party
    build: Build
    previous: Build
    after: datetime
    time: datetime


async def read_deploys(keeper: CatalogKeeper, scan: Scan) -> Page:
    start, end = bounds(scan)
    catalog = await catalog_for(keeper, scan)
    asked = scan.equals.get("service")
    names = entity_names(catalog, asked) if asked else None
    interval = catalog.survey.interval()
    grid = TimeGrid.between(min(start, scan.now) - _LEAD, min(end, scan.now), interval, even=False)
    reader = RecipeReader(keeper.backend, catalog, grid)
    orders = reader.orders(names, lambda measure: measure == VERSION)
    running, missing = await asyncio.gather(
        _running(reader, orders), unheld(keeper.backend, start, end, None, scan.now)
    )
    found = [
        deploy
        for order, parties in zip(orders, running, strict=True)
        for party, builds in parties.items()
        for deploy in _deploys(order, party, builds, grid)
    ]
    found.sort(key=lambda deploy: deploy.time, reverse=True)
    times = await asyncio.gather(*(_exact_time(reader, one) for one in found[:_MOST_REFINED]))
    times += [one.time for one in found[_MOST_REFINED:]]
    rows = [_row(reader, one, time, names or {}) for one, time in zip(found, times, strict=True)]
    versioned = {party.service for party, measure in catalog.best if measure == VERSION}
    fix = "expose a build_info metric with a version label, or connect the source that deploys"
    unseen = [
        Unseen(called, "no version label", fix)
        for name, called in (names or {name: name for name in catalog.services}).items()
        if name not in versioned and catalog.directory.kind(name) == "service"
        if not PeerAddress.parse(name).is_ip
    ]
    return merged([Page(rows, unseen=unseen), missing, *(Page([], cut=gap) for gap in reader.gaps)])


async def _running(
    reader: RecipeReader, orders: list[RecipeRequest]
) -> list[dict[Party, dict[Build, Values]]]:
    found = []
    for order, (curves, _) in zip(orders, await reader.raw(orders), strict=True):
        parties: dict[Party, dict[Build, Values]] = defaultdict(dict)
        for (party, _), own in reader.by_party(order, curves).items():
            for labels, values in own:
                build = Build.of(labels)
                parties[party][build] = combined([values, parties[party].get(build, values)])
        found.append(parties)
    return found


def _deploys(
    order: RecipeRequest, party: Party, builds: Mapping[Build, Values], grid: TimeGrid
) -> Iterator[_Deploy]:
    """Each new build is a deploy. One that reappears is a rollback only if the newer build then ends."""
    live = {build: ~np.isnan(values) for build, values in builds.items() if build.version or build.commit}
    starts = sorted(
        (int(index), number)
        for number, seen in enumerate(live.values())
        for index in np.flatnonzero(seen & ~np.concatenate([[False], seen[:-1]]))
    )
    listed = list(live)
    met: set[Build] = set()
    current: Build | None = None
    for index, number in starts:
        build = listed[number]
        if current and build != current and index > starts[0][0]:
            lasts = grid.times[np.flatnonzero(live[current])[-1]] - grid.times[index]
            is_ended = not live[current][-1] and lasts < _ROLLOUT_SECONDS
            if build in met and live[current][index] and not is_ended:
                continue
            yield _Deploy(order, party, build, current, grid.time(index - 1), grid.time(index))
        met.add(build)
        current = build


async def _exact_time(reader: RecipeReader, deploy: _Deploy) -> datetime:
    """Refines a deploy's time by reading its step again at a finer resolution."""
    if deploy.time - deploy.after <= timedelta(seconds=30):
        return deploy.time
    grid = TimeGrid.between(deploy.after, deploy.time, reader.catalog.survey.interval())
    (parties,) = await _running(
        RecipeReader(reader.backend, reader.catalog, grid),
        [RecipeRequest(deploy.order.recipe, [deploy.party])],
    )
    seen = np.flatnonzero(~np.isnan(parties[deploy.party].get(deploy.build, grid.empty())))
    return grid.time(seen[0]) if len(seen) else deploy.time


def _row(reader: RecipeReader, deploy: _Deploy, time: datetime, names: Mapping[str, str]) -> Row:
    build, previous, party = deploy.build, deploy.previous, deploy.party
    service = names.get(party.service, party.service)
    new, old = (
        (build.commit, previous.commit)
        if build.version == previous.version
        else (build.version, previous.version)
    )
    query = reader.link(deploy.order, party, deploy.order.recipe.formula)
    return {
        "time": time,
        "service": service,
        "environment": party.environment,
        "kind": "deploy",
        "title": f"{service} went from {old or 'no version'} to {new or 'no version'}",
        "ref": build.commit or build.version,
        "previous_ref": previous.commit or previous.version,
        "version": build.version,
        "previous_version": previous.version,
        "failed": False,
        "url": reader.backend.link(query, time - timedelta(hours=1), time + timedelta(minutes=15)),
    }
