"""The closer looks at a service: its requests split by each label, and the series that no measure uses."""

from asyncio import gather
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sre_bot.sources.label_sets import Labels, matcher, series_name
from sre_bot.sources.vendors.prometheus import timings
from sre_bot.sources.vendors.prometheus.catalog import Party
from sre_bot.sources.vendors.prometheus.client import evaluate
from sre_bot.sources.vendors.prometheus.formulas import Formula, SeriesSelection, Term
from sre_bot.sources.vendors.prometheus.gauges import Build
from sre_bot.sources.vendors.prometheus.grid import rate_window
from sre_bot.sources.vendors.prometheus.products import known
from sre_bot.sources.vendors.prometheus.readings import (
    Curve,
    PartyReading,
    RecipeReader,
    RecipeRequest,
    combined,
)
from sre_bot.sources.vendors.prometheus.recipes import (
    LATENCY_AVG,
    LATENCY_P99,
    REQUESTS,
    VERSION,
    Measure,
    Recipe,
    Vantage,
)
from sre_bot.sources.vendors.prometheus.survey import MEMORY
from sre_bot.sources.vendors.prometheus.unions import ask_all, series_in
from sre_bot.summaries.metric_names import family_of, unit_of
from sre_bot.summaries.metric_shapes import USUAL_DIMENSIONS, dimension_of

_MOST_VALUES = 200
_MOST_METRICS = 150
_MOST_SERIES = 12
_MOST_SPLIT = 150
"""A metric with more series than this is read as their total."""
_UNTELLING = (
    ".+_(bucket|created|info)|up|ALERTS.*|.*:.*|(scrape|promhttp|pg_settings|mysql_global_variables|redis_config"
    "|go_memstats|go_gc|go_sched|nodejs_heap_space|python_gc)_.*|.*_(exporter|scrape)_.*|.*(start|boot)_time.*|.*uptime.*"
    "|.*timestamp.*|process_(virtual_memory|cpu_(user|system)).*"
)


async def dimensions(reader: RecipeReader, services: Collection[str] | None) -> list[PartyReading]:
    def is_split(measure: Measure) -> bool:
        return measure in (REQUESTS, LATENCY_P99, LATENCY_AVG) or measure.name in ("cpu", "memory")

    orders = [
        replace(order, split_by=label)
        for order in reader.orders(services, is_split)
        if not order.recipe.naming.is_call
        for label in _labels(order)
    ]
    ask = partial(evaluate, reader.backend, time=reader.grid.windows[-1].end)
    counts = await ask_all(ask, [_count_of_values(reader, order) for order in orders])
    affordable = []
    for order, found in zip(orders, counts.series, strict=True):
        if any(float(points[0][1]) > _MOST_VALUES for _, points in found):
            reader.gaps.append(f"{order.split_by} has over {_MOST_VALUES} values, and was not read")
        else:
            affordable.append(order)
    versioned = [
        replace(one, split_by="instance")
        for one in reader.orders(services, lambda measure: measure == VERSION)
    ]
    readings, versions = await gather(reader.read(affordable), reader.raw(versioned))
    split = list(_telling(readings))
    return [*split, *_by_version(reader, split, versioned, [curves for curves, _ in versions])]


def _by_version(
    reader: RecipeReader,
    split: Sequence[PartyReading],
    orders: Sequence[RecipeRequest],
    found: Sequence[list[Curve]],
) -> Iterator[PartyReading]:
    """Requests seldom carry the version, but each instance says which one it is running."""
    running = {
        key: curves
        for pair in zip(orders, found, strict=True)
        for key, curves in reader.by_party(*pair).items()
    }
    labelled = {one.party for one in split if one.dimension == "version"}
    parts = defaultdict(list)
    for one in split:
        if one.dimension == "instance" and one.party not in labelled:
            for labels, values in running.get((one.party, one.series), ()):
                build = Build.of(labels)
                masked = replace(one, values=np.where(np.isnan(values), np.nan, one.values))
                parts[one.party, one.measure, build.version or build.commit].append(masked)
    for (_, measure, version), alike in parts.items():
        values = combined([one.values for one in alike], measure.adds_up)
        yield replace(alike[0], dimension="version", series=version, values=values)


def _labels(order: RecipeRequest) -> list[str]:
    recipe = order.recipe
    if recipe.naming.pattern:
        instance = ["pod"]
    elif recipe.vantage == Vantage.IN_FRONT:
        # Here `instance` is the proxy's own.
        instance = [recipe.instances[0]] if recipe.instances else []
    else:
        instance = ["instance"]
    return list(dict.fromkeys((*instance, *recipe.dimensions)))


def _count_of_values(reader: RecipeReader, order: RecipeRequest) -> str:
    assert order.split_by
    first = order.formula.terms[0]
    term = Term(first.metric, "count", where=first.where)
    whole = reader.selection(order, 0)
    split = reader.selection(order, 0, [order.split_by]).write(Formula.of(term))
    return f"count by ({whole.dialect.labels(whole.by)}) ({split})"


def _telling(readings: Sequence[PartyReading]) -> Iterator[PartyReading]:
    """Drops labels that have one value. Of two labels with one meaning, the finer gets the standard name."""
    values: dict[tuple[Party, str], set[str]] = defaultdict(set)
    for one in readings:
        if one.series and one.dimension:
            values[one.party, one.dimension].add(one.series)
    holders = {}
    for party, label in sorted(values, key=lambda key: (len(values[key]), key[1])):
        holders[party, dimension_of(label)] = label
    for one in readings:
        if one.series and one.dimension:
            meaning = dimension_of(one.dimension)
            is_holder = holders[one.party, meaning] == one.dimension or one.measure.name in ("cpu", "memory")
            if len(values[one.party, one.dimension]) > 1 or (
                is_holder and meaning in ("instance", "endpoint", "version")
            ):
                yield replace(one, dimension=meaning if is_holder else one.dimension)


async def other(reader: RecipeReader, services: Collection[str]) -> list[PartyReading]:
    catalog = reader.catalog
    owned: dict[Party, list[Labels]] = defaultdict(list)
    for labels in (*catalog.survey.targets, *(one.series[0] for one in catalog.survey.samples)):
        if (name := catalog.directory.owner(labels)) in services and name:
            naming = {
                one: labels.get(one, "") for one in catalog.directory.naming_labels(labels.get("job", ""))
            }
            place = catalog.place(labels)
            owned[Party(name, catalog.environment_of(labels), None)].append(naming | place)
    parties = [(party, _matchers(reader, found)) for party, found in owned.items()]
    listed = await gather(*(_listing(reader, matchers) for _, matchers in parties))
    wanted = [
        (
            party,
            measure,
            formula,
            SeriesSelection(catalog.survey.dialect, matchers, by, 0),
            found[0].get("job", ""),
        )
        for (party, matchers), metrics in zip(parties, listed, strict=True)
        for name, found in _unused(reader, party, metrics).items()
        for measure, formula, by in _as_measure(reader, party, name, found, metrics)
    ]

    def write(formula: Formula, selection: SeriesSelection, job: str, step: int) -> str:
        return replace(selection, window=rate_window(catalog.survey.interval(job), step)).write(formula)

    curves = await reader.curves([partial(write, *one[2:]) for one in wanted])
    return [
        PartyReading(party, measure, values, write(formula, selection, job, 60), series_name(labels))
        for (party, measure, formula, selection, job), found in zip(wanted, curves, strict=True)
        for labels, values in _liveliest(found)
    ]


def _liveliest(curves: Sequence[Curve]) -> Sequence[Curve]:
    """The series that vary most. Those that stay at zero are dropped."""
    alive = [curve for curve in curves if np.nansum(np.abs(curve[1]))]
    alive.sort(key=lambda curve: np.nanmin(curve[1]) - np.nanmax(curve[1]))
    return alive[:_MOST_SERIES] if len(curves) > 1 else curves


def _matchers(reader: RecipeReader, found: Sequence[Labels]) -> list[str]:
    labels = sorted({label for one in found for label in one})
    return [
        reader.catalog.survey.dialect.one_of(label, (one.get(label, "") for one in found)) for label in labels
    ]


async def _listing(reader: RecipeReader, matchers: Sequence[str]) -> dict[str, list[Labels]]:
    chosen = ",".join((matcher("__name__", "=~", ".+"), matcher("__name__", "!~", _UNTELLING), *matchers))
    query = f"topk by (__name__) ({_MOST_SPLIT}, last_over_time({{{chosen}}}[{MEMORY}s]))"
    metrics: dict[str, list[Labels]] = defaultdict(list)
    for labels, _ in series_in(await evaluate(reader.backend, query, reader.grid.windows[-1].end)):
        metrics[labels.pop("__name__")].append(labels)
    return dict(metrics)


def _unused(reader: RecipeReader, party: Party, metrics: dict[str, list[Labels]]) -> dict[str, list[Labels]]:
    """The service's own metrics come before its runtime's."""
    used = {
        term.metric
        for (its, measure), recipe in reader.catalog.best.items()
        if its.service == party.service and measure.family in ("traffic", "latency", "cpu", "memory", "up")
        if not _may_hide_failures(recipe)
        for formula in filter(None, (recipe.formula, recipe.failures))
        for term in formula.terms
    }
    is_exporter = any(found[0].get("job") in reader.catalog.directory.exporters for found in metrics.values())
    names = [
        name
        for name in metrics
        if name not in used and not (is_exporter and name.startswith(("go_", "process_")))
    ]
    names.sort(key=lambda name: (name.startswith(known().prefixes), name))
    if len(names) > _MOST_METRICS:
        reader.gaps.append(
            f"only {_MOST_METRICS} of the {len(names)} other metrics of {party.service} were read"
        )
    return {name: metrics[name] for name in names[:_MOST_METRICS]}


def _may_hide_failures(recipe: Recipe) -> bool:
    """Whether it counts requests by a custom label, whose values may mean failure in words we do not know."""
    has_own_label = not USUAL_DIMENSIONS.issuperset(map(dimension_of, recipe.dimensions))
    return recipe.measure == REQUESTS and not recipe.sees_errors and has_own_label


def _as_measure(
    reader: RecipeReader, party: Party, name: str, found: Sequence[Labels], metrics: Collection[str]
) -> Iterator[tuple[Measure, Formula, list[str]]]:
    scraped = reader.catalog.directory.scrape_labels.get(found[0].get("job", "")) or {"job", "instance"}
    own = sorted({label for one in found for label in one if label not in scraped})
    own = [label for label in own if len({one.get(label) for one in found}) > 1]
    by, base = own if len(found) < _MOST_SPLIT else [], name.removesuffix("_sum")

    def measure(called: str, unit: str | None) -> Measure:
        return Measure.model_validate({"name": called, "family": family_of(called), "unit": unit})

    if base != name and f"{base}_count" in metrics:
        yield measure(base, unit_of(base)), timings.average(base), by
    elif reader.catalog.survey.is_counter(name):
        yield measure(name, "/s"), Formula.of(Term(name, over_time="rate")), by
    elif f"{name}_count" not in metrics:
        is_level = unit_of(name) in ("s", "ms", "%") or name.endswith(("_ratio", "_max"))
        yield measure(name, unit_of(name)), Formula.of(Term(name, "max" if is_level else "sum")), by
