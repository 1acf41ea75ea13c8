"""Makes a catalog: proposes every recipe that the survey allows, and keeps the best for each entity."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from sre_bot.sources.label_sets import Labels
from sre_bot.sources.vendors.prometheus.catalog import MetricCatalog, Party
from sre_bot.sources.vendors.prometheus.client import Backend, evaluate
from sre_bot.sources.vendors.prometheus.directory import TargetDirectory
from sre_bot.sources.vendors.prometheus.formulas import Formula, Term, selector
from sre_bot.sources.vendors.prometheus.gauges import gauge_recipes, may_matter, target_recipes
from sre_bot.sources.vendors.prometheus.instruments import Instruments, Spread, duration_of
from sre_bot.sources.vendors.prometheus.products import known
from sre_bot.sources.vendors.prometheus.recipes import (
    ERRORS,
    LATENCY_P99,
    REQUESTS,
    UP,
    Measure,
    Recipe,
    Vantage,
)
from sre_bot.sources.vendors.prometheus.survey import MEMORY, Sample, Survey, survey
from sre_bot.sources.vendors.prometheus.unions import ask_all
from sre_bot.summaries.metric_shapes import shape_of

_COUNTING = re.compile(r"(?:total|count|counter|status|outcomes?|results?|[a-z]ed)(?:$|[._])")
_REQUESTS = ("traffic", "latency")
_FEW_PERCENTILES = 20
_SIDE_JOB = 0.1
"""A guessed counter with under this share of another's count measures a side job, not the requests."""
_SAME_WORK = 3
"""Two counts within this factor of each other may be of the same requests."""


def _priority(metric: str, is_counter: bool) -> int | None:
    products = known()
    if metric in products.sampled or metric == "target_info":
        return 0
    if metric in ("up", "ALERTS", "ALERTS_FOR_STATE") or metric.startswith(products.prefixes):
        return None
    shape = shape_of(metric, sidelines=True)
    if shape and (shape.likeness or shape.is_duration or shape.counts != "all" or shape.side):
        return 3 - shape.likeness if shape_of(metric) else 2 if may_matter(metric) else 4
    # A name that is not recognised may be, once its service's name is taken out.
    is_counting = _COUNTING.search(metric) if shape else re.search(r"requests?_(total|duration)", metric)
    return 2 if may_matter(metric) else 4 if is_counting else 5 if is_counter and shape else None


async def learn(backend: Backend, time: datetime) -> MetricCatalog:
    seen = await survey(backend, time, _priority)
    directory = TargetDirectory(seen)
    catalog = MetricCatalog(seen, directory, backend.environment, list(seen.gaps))
    unlisted = [one for one in seen.samples if not _is_listed(one, directory)]
    spreads = await _spreads(backend, time, seen, unlisted)
    await _choose(backend, time, catalog, _merged(_candidates(seen, directory, unlisted, spreads), seen))
    await _measure_percentiles(backend, time, catalog)
    return catalog


def _is_listed(sample: Sample, directory: TargetDirectory) -> bool:
    """Whether products.yaml says what it means, or it is an exporter's own."""
    first = sample.series[0]
    _, product = directory.products.get((sample.job, first.get("instance", "")), (None, None))
    is_meshed = "direction" in sample.values and sample.metric.startswith(("request_", "response_", "route_"))
    is_stores = product is not None and product.exporter and product.kind != "proxy"
    is_known = sample.metric in known().sampled and not sample.metric.startswith("response_")
    return is_known or is_meshed or (is_stores and "instance" in first)


async def _spreads(
    backend: Backend, time: datetime, seen: Survey, samples: Sequence[Sample]
) -> dict[tuple[str, str], Spread]:
    """Reads histograms' bounds and means, where the unit is not named or a job has several durations."""
    durations = [(base, one) for one in samples if (base := duration_of(one, seen)) and not one.is_native]
    rivals, unclear = defaultdict(set), set()
    for base, one in durations:
        shape = shape_of(base, sidelines=True)
        rivals[one.job, shape is not None and shape.side == "calling"].add(base)
        # If the bare name exists too, some job has it as a summary.
        if shape is None or shape.seconds is None or base in seen.names:
            unclear.add(base)
    bases = sorted(unclear.union(*(found for found in rivals.values() if len(found) > 1)))
    queries = [f"count by (job,le) ({selector(f'{base}_bucket')})" for base in bases]
    queries += [
        f"sum by (job) ({selector(f'{base}_sum')}) / sum by (job) ({selector(f'{base}_count')})"
        for base in bases
    ]
    answers = (await ask_all(partial(evaluate, backend, time=time), queries)).series
    bounds = defaultdict(list)
    means: dict[tuple[str, str], float | None] = {}
    for base, buckets, averages in zip(bases, answers, answers[len(bases) :], strict=False):
        for labels, _ in buckets:
            if (bound := _number(labels.get("le", ""))) is not None:
                bounds[base, labels.get("job", "")].append(bound)
        means |= {(base, labels.get("job", "")): _number(points[0][1]) for labels, points in averages}
    return {key: Spread(bounds[key], means.get(key)) for key in {*bounds, *means}}


def _number(text: str) -> float | None:
    try:
        return float(text) if math.isfinite(float(text)) else None
    except ValueError:
        return None


def _candidates(
    seen: Survey,
    directory: TargetDirectory,
    unlisted: Sequence[Sample],
    spreads: dict[tuple[str, str], Spread],
) -> Iterator[Recipe]:
    by_metric, by_job = defaultdict(list), defaultdict(list)
    for sample in seen.samples:
        by_metric[sample.metric].append(sample)
    for sample in unlisted:
        by_job[sample.job].append(sample)
    yield from target_recipes(seen, directory)
    yield from known().recipes(seen.names, by_metric, directory.exporters)
    instruments, scraped = Instruments(seen, directory, spreads), {one.get("job") for one in seen.targets}
    for job, samples in by_job.items():
        yield from gauge_recipes(samples, seen, directory)
        for recipe in instruments.recipes(samples):
            yield recipe
            if (
                recipe.measure == REQUESTS
                and job not in scraped
                and recipe.vantage == Vantage.OWN
                and not recipe.naming.is_call
            ):
                yield _presence(recipe)


def _presence(requests: Recipe) -> Recipe:
    """An `up` for a service that pushes its metrics: it is up for as long as it has series."""
    formula = Formula(
        "clamp_max({0}, 1)", (Term(requests.formula.terms[0].metric, over_time="count_over_time"),)
    )
    return Recipe(
        UP, formula, requests.jobs, (0, Vantage.GUESSED), requests.naming, series=("instance",), vanishes=True
    )


def _merged(recipes: Iterable[Recipe], seen: Survey) -> list[Recipe]:
    """Jobs that are read alike, and scraped as often, share one expression."""
    jobs: dict[tuple[Recipe, int], set[str]] = defaultdict(set)
    for recipe in recipes:
        for job in recipe.jobs:
            jobs[replace(recipe, jobs=frozenset()), round(seen.interval(job))].add(job)
    return [replace(recipe, jobs=frozenset(names)) for (recipe, _), names in jobs.items()]


def _census(catalog: MetricCatalog, recipe: Recipe, fold: str = "sum") -> str:
    """A query for the parties that have the recipe's series, with their traffic or series `count`."""
    first = recipe.formula.terms[0]
    if recipe.formula.text.startswith("histogram_") and not first.by:
        formula = Formula("histogram_count({0})", (first,))
    else:
        base, _, part = first.metric.rpartition("_")
        is_timing = part in ("bucket", "sum") and f"{base}_count" in catalog.survey.names
        where = first.where if len(recipe.formula.terms) == 1 else ""
        formula = Formula.of(
            Term(f"{base}_count" if is_timing else first.metric, fold, "last_over_time", where)
        )
    return catalog.selection(recipe, MEMORY).write(formula)


async def _choose(
    backend: Backend, time: datetime, catalog: MetricCatalog, recipes: Sequence[Recipe]
) -> None:
    answers = await ask_all(partial(evaluate, backend, time=time), [_census(catalog, one) for one in recipes])
    catalog.gaps += answers.gaps
    found: dict[tuple[Party, Measure], dict[Recipe, list[Labels]]] = defaultdict(lambda: defaultdict(list))
    volumes: dict[tuple[Party, Recipe], float] = defaultdict(float)
    for recipe, series in zip(recipes, answers.series, strict=True):
        for labels, points in series:
            if party := catalog.party(recipe, labels):
                found[party, recipe.measure][recipe].append(labels)
                volumes[party, recipe] += (_number(points[0][1]) or 0) if points else 0
    _drop_last_resorts(found)
    reported = {
        (party._replace(environment=None), measure)
        for (party, measure), rivals in found.items()
        if party.environment and rivals
    }
    for (party, measure), rivals in found.items():
        if not rivals:
            catalog.repeats.add((party, measure))
            continue
        if measure == ERRORS and any(one.sees_errors for one in found.get((party, REQUESTS), ())):
            catalog.repeats.add((party, measure))
            continue
        # A proxy or a trace often does not know the environment, and would count the service a second time.
        if (party, measure) in reported and all(one.vantage == Vantage.IN_FRONT for one in rivals):
            catalog.repeats.add((party, measure))
            continue
        recipe = _best({one: volumes[party, one] for one in rivals}, measure)
        catalog.best[party, measure] = recipe
        catalog.parties.setdefault(recipe, {})[party] = rivals[recipe]


def _best(volumes: Mapping[Recipe, float], measure: Measure) -> Recipe:
    least = _SIDE_JOB * max(volumes.values()) if measure.family in _REQUESTS else 0
    likely = [one for one in volumes if one.vantage != Vantage.GUESSED or volumes[one] >= least]
    first, *others = sorted(likely or volumes, key=lambda one: (one.rank, volumes[one]), reverse=True)
    if first.vantage != Vantage.IN_FRONT or measure != REQUESTS:
        return first
    # Prefer a guessed metric whose count agrees with the proxy's, since it has instances and endpoints.
    borne_out = (
        one
        for one in others
        if one.vantage == Vantage.GUESSED and one.sees_errors
        if volumes[first] / _SAME_WORK < volumes[one] < volumes[first] * _SAME_WORK
    )
    return next(borne_out, first)


def _drop_last_resorts(found: dict[tuple[Party, Measure], dict[Recipe, list[Labels]]]) -> None:
    counted = {
        party
        for (party, measure), rivals in found.items()
        if measure == REQUESTS and not all(one.is_last_resort for one in rivals)
    }
    for (party, measure), rivals in found.items():
        if party in counted or party._replace(environment=None) in counted:
            found[party, measure] = {one: labels for one, labels in rivals.items() if not one.is_last_resort}


async def _measure_percentiles(backend: Backend, time: datetime, catalog: MetricCatalog) -> None:
    recipes = [one for one in catalog.parties if one.measure == LATENCY_P99 and one.formula.terms[0].by]
    if sum(len(catalog.parties[one]) for one in recipes) < _FEW_PERCENTILES:
        return
    answers = await ask_all(
        partial(evaluate, backend, time=time), [_census(catalog, one, "count") for one in recipes]
    )
    for recipe, series in zip(recipes, answers.series, strict=True):
        for labels, points in series:
            if (party := catalog.party(recipe, labels)) in catalog.parties[recipe] and party:
                catalog.sizes[party] = catalog.sizes.get(party, 0) + float(points[0][1])
