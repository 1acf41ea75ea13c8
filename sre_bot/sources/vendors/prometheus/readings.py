"""Runs recipes over a grid, and folds what comes back into one curve for each entity and measure."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from sre_bot.sources.label_sets import Labels, any_of, matcher, series_name
from sre_bot.sources.vendors.prometheus.catalog import MetricCatalog, Party
from sre_bot.sources.vendors.prometheus.client import Backend, evaluate_over
from sre_bot.sources.vendors.prometheus.formulas import DERIVED, Formula, SeriesSelection
from sre_bot.sources.vendors.prometheus.grid import TimeGrid, Values, rate_window
from sre_bot.sources.vendors.prometheus.recipes import ERRORS, UNCLEAR_OUTCOMES, Measure, Recipe
from sre_bot.sources.vendors.prometheus.unions import ask_all
from sre_bot.summaries.outcomes import has_failed, is_unclear

Curve = tuple[Labels, Values]
_MOST_VALUES = 60
"""Past this many, naming a label's values costs more than reading them all."""


@dataclass(frozen=True)
class PartyReading:
    party: Party
    measure: Measure
    values: Values
    query: str
    """The PromQL for the link."""
    series: str | None = None
    dimension: str | None = None


@dataclass(frozen=True)
class RecipeRequest:
    """One recipe, for some of its parties."""

    recipe: Recipe
    parties: Collection[Party] | None = None
    split_by: str | None = None

    @property
    def formula(self) -> Formula:
        label, by_instance = self.recipe.instances or (None, None)
        return by_instance if by_instance and label == self.split_by else self.recipe.formula

    @property
    def dimension(self) -> str | None:
        return self.split_by if self.formula is self.recipe.formula else "instance"


class RecipeReader:
    def __init__(self, backend: Backend, catalog: MetricCatalog, grid: TimeGrid) -> None:
        self.backend = backend
        self.catalog = catalog
        self.grid = grid
        self.gaps = list(catalog.gaps)

    def orders(
        self, services: Collection[str] | None, wanted: Callable[[Measure], bool]
    ) -> list[RecipeRequest]:
        orders = []
        for recipe, parties in self.catalog.parties.items():
            chosen = [party for party in parties if services is None or party.service in services]
            if chosen and wanted(recipe.measure):
                orders.append(RecipeRequest(recipe, None if services is None else chosen))
        return orders

    async def curves(self, writers: Sequence[Callable[[int], str]]) -> list[list[Curve]]:
        """Each writer is given a step, and returns an expression for it."""
        answers = await asyncio.gather(
            *(
                ask_all(
                    partial(evaluate_over, self.backend, window=window),
                    [write(window.step) for write in writers],
                )
                for window in self.grid.windows
            )
        )
        found: list[dict[frozenset[tuple[str, str]], Values]] = [
            defaultdict(self.grid.empty) for _ in writers
        ]
        for window, answer in zip(self.grid.windows, answers, strict=True):
            self.gaps += answer.gaps
            for curves, series in zip(found, answer.series, strict=True):
                for labels, points in series:
                    self.grid.place(window, points, curves[frozenset(labels.items())])
        return [[(dict(labels), values) for labels, values in curves.items()] for curves in found]

    async def raw(self, orders: Sequence[RecipeRequest]) -> list[tuple[list[Curve], list[Curve]]]:
        """For each order, the curves of its formula and of its failures."""
        formulas = [(order, one) for order in orders for one in (order.formula, order.recipe.failures) if one]
        found = iter(await self.curves([partial(self._expression, *pair) for pair in formulas]))
        return [(next(found), next(found) if order.recipe.failures else []) for order in orders]

    async def read(self, orders: Sequence[RecipeRequest]) -> list[PartyReading]:
        found = await self.raw(orders)
        return [
            one for order, curves in zip(orders, found, strict=True) for one in self._fold(order, *curves)
        ]

    def selection(self, order: RecipeRequest, step: int, by: Iterable[str] = ()) -> SeriesSelection:
        recipe = order.recipe
        window = rate_window(max(map(self.catalog.survey.interval, recipe.jobs)), step)
        return self.catalog.selection(recipe, window, self._narrowing(order), by)

    def _expression(self, order: RecipeRequest, formula: Formula, step: int) -> str:
        recipe = order.recipe
        kept = (*recipe.by, *recipe.series, *recipe.outcomes, *(recipe.reporters or ())[:1])
        by = [label for label in (*kept, order.split_by) if isinstance(label, str)]
        return self.selection(order, step, by).write(formula)

    def _narrowing(self, order: RecipeRequest, labels: Iterable[str] | None = None) -> list[str]:
        """Matchers that narrow the query to the wanted parties. Extra series are dropped afterwards."""
        recipe, known = order.recipe, self.catalog.parties[order.recipe]
        seen = [one for party in order.parties or () for one in known.get(party, ())]
        if labels is None:
            # Do not match on instance or peer, so that new ones show before the catalog knows them.
            labels = [one for one in self.catalog.grouping(recipe) if one not in recipe.naming.peer]
            labels = [
                one
                for one in labels
                if one != "instance" or "instance" in self.catalog.directory.naming_labels(min(recipe.jobs))
            ]
        matchers = []
        for label in labels:
            values = {one.get(label, "") for one in seen}
            if label == DERIVED and recipe.naming.pattern and values:
                pattern = recipe.naming.pattern.replace(".+?", any_of(sorted(values)), 1)
                matchers.append(matcher(recipe.naming.subject[0], "=~", pattern))
            elif values - {""} and len(values) <= _MOST_VALUES and (label != "job" or values != recipe.jobs):
                matchers.append(self.catalog.survey.dialect.one_of(label, values))
        return matchers

    def by_party(
        self, order: RecipeRequest, curves: Iterable[Curve]
    ) -> dict[tuple[Party, str | None], list[Curve]]:
        recipe, catalog = order.recipe, self.catalog
        services = None if order.parties is None else {party.service for party in order.parties}
        grouped = defaultdict(list)
        for labels, values in curves:
            party = catalog.party(recipe, labels)
            if party is None or (services is not None and party.service not in services):
                continue
            if catalog.accepts(party, recipe):
                kept = [order.split_by] if order.split_by else recipe.series
                grouped[party, next(filter(None, map(labels.get, kept)), None)].append((labels, values))
        return {key: _reported_once(recipe, found) for key, found in grouped.items()}

    def _fold(
        self, order: RecipeRequest, curves: list[Curve], failures: list[Curve]
    ) -> Iterator[PartyReading]:
        recipe = order.recipe
        failed = self.by_party(order, failures)
        for (party, series), found in self.by_party(order, curves).items():
            total = combined([values for _, values in found], recipe.measure.adds_up)
            query = self.link(order, party, order.formula)
            yield PartyReading(party, recipe.measure, total, query, series, order.dimension)
            if not (order.split_by or party.peer):
                for outcome, curves_of_it in _unclear(recipe, found).items():
                    values = combined([total * 0, *curves_of_it])
                    yield PartyReading(party, UNCLEAR_OUTCOMES, values, query, outcome)
            if recipe.sees_errors:
                bad = list(_failures(recipe, found))
                bad += [values for _, values in failed.get((party, series), ())]
                query = self.link(order, party, recipe.failures or order.formula)
                yield PartyReading(party, ERRORS, combined([total * 0, *bad]), query, series, order.dimension)

    def link(self, order: RecipeRequest, party: Party, formula: Formula) -> str:
        recipe = order.recipe
        own = RecipeRequest(recipe, [party])
        matchers = self._narrowing(own, self.catalog.grouping(recipe))
        if not any(one.startswith("job=") for one in matchers):
            matchers.append(self.catalog.survey.dialect.one_of("job", recipe.jobs))
        by = [*recipe.outcomes, *recipe.series, *recipe.by, *filter(None, [order.split_by])]
        by += recipe.naming.subject[:1] if recipe.naming.pattern else ()
        window = max(self.selection(own, 0).window, 60)
        return SeriesSelection(
            self.catalog.survey.dialect, [*matchers, *recipe.where], by or ["job"], window
        ).write(formula)


def _outcome(recipe: Recipe, labels: Labels) -> Labels:
    return {label: labels[label] for label in recipe.outcomes if label in labels}


def _unclear(recipe: Recipe, curves: Sequence[Curve]) -> dict[str | None, list[Values]]:
    found = defaultdict(list)
    for labels, values in curves:
        if is_unclear(outcome := _outcome(recipe, labels)):
            found[series_name(outcome)].append(values)
    return found


def _failures(recipe: Recipe, curves: Sequence[Curve]) -> Iterator[Values]:
    outcomes = [_outcome(recipe, labels) for labels, _ in curves]
    is_http = any("http" in label for label in recipe.outcomes) or any(
        "200" in one.values() for one in outcomes
    )
    for said, (_, values) in zip(outcomes, curves, strict=True):
        # An HTTP call that got no answer has no status, or a zero, and is often marked in no other way.
        is_unanswered = recipe.naming.is_call and is_http and set(said.values()) <= {"0", "000", "-1"}
        if is_unanswered or has_failed(said):
            yield values


def combined(curves: Sequence[Values], adds_up: bool = True) -> Values:
    stacked = np.array(curves)
    if not adds_up:
        return np.asarray(np.fmax.reduce(stacked))
    return np.where(np.isnan(stacked).all(axis=0), np.nan, np.nansum(stacked, axis=0))


def _reported_once(recipe: Recipe, curves: list[Curve]) -> list[Curve]:
    """Keeps, for each caller, what its best reporter saw."""
    if not recipe.reporters:
        return curves
    label, preferred = recipe.reporters

    def place(labels: Labels) -> int:
        return preferred.index(labels[label]) if labels.get(label) in preferred else len(preferred)

    callers = defaultdict(list)
    for curve in curves:
        callers[tuple(map(curve[0].get, recipe.by))].append(curve)
    return [
        curve
        for found in callers.values()
        for best in [min(place(labels) for labels, _ in found)]
        for curve in found
        if place(curve[0]) == best
    ]
