"""What the metrics of well-known exporters, proxies and runtimes mean. The knowledge is in products.yaml."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from sre_bot.config.yaml_file import load_yaml
from sre_bot.domain.base import Section
from sre_bot.domain.labels import POD_SUFFIX
from sre_bot.domain.topology import EntityKind
from sre_bot.sources.vendors.prometheus.formulas import Formula
from sre_bot.sources.vendors.prometheus.recipes import (
    LATENCY_AVG,
    LATENCY_P99,
    REQUESTS,
    Measure,
    Naming,
    Recipe,
    Vantage,
)
from sre_bot.sources.vendors.prometheus.survey import Sample
from sre_bot.sources.vendors.prometheus.timings import average, percentile

_PATTERNS = {"pod": f"(.+?)(?:{POD_SUFFIX})?", "persistentvolumeclaim": "(.+?)(?:-[0-9]+|-data|-pvc)?"}


class Meaning(Section):
    query: str | None = None
    histogram: str | None = None
    outcomes: tuple[str, ...] = ()
    failures: str | None = None
    subject: tuple[str, ...] = ()
    peer: tuple[str, ...] = ()
    fixed_peer: str | None = None
    if_known: bool = False
    where: tuple[str, ...] = ()
    series: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    dimensions: tuple[str, ...] = ()
    instances: tuple[str, str] | None = None
    reporters: tuple[str, tuple[str, ...]] | None = None

    def formulas(self, measure: Measure | None) -> Iterator[tuple[Measure, Formula]]:
        if self.histogram:
            scale = 1e-3 if self.histogram.endswith(("_ms", "_milliseconds", "_rq_time")) else 1
            yield LATENCY_P99, percentile(self.histogram).times(scale)
            yield LATENCY_AVG, average(self.histogram).times(scale)
        elif measure and self.query:
            yield measure, Formula.parse(self.query)


class Product(Section):
    kind: EntityKind | None = None
    markers: tuple[str, ...] = ()
    prefixes: tuple[str, ...] = ()
    exporter: bool = False
    platform: bool = False
    words: tuple[str, ...] = ()
    ports: tuple[int, ...] = ()
    addresses: tuple[str, ...] = ()
    metrics: dict[str, list[Meaning]] = {}


class Products(Section):
    measures: dict[str, tuple[str, ...]]
    products: dict[str, Product]

    @cached_property
    def named(self) -> dict[str, Measure]:
        def measure(name: str, family: str, unit: str = "", fold: str = "sum") -> Measure:
            fields = {"name": name, "family": family, "unit": unit or None, "adds_up": fold == "sum"}
            return Measure.model_validate(fields)

        return {name: measure(name, *fields) for name, fields in self.measures.items()}

    @cached_property
    def meanings(self) -> list[tuple[Product, Meaning, Measure, Formula]]:
        return [
            (product, meaning, measure, formula)
            for product in self.products.values()
            for name, meanings in product.metrics.items()
            for meaning in meanings
            for measure, formula in meaning.formulas(None if meaning.histogram else self.named[name])
        ]

    @cached_property
    def sampled(self) -> frozenset[str]:
        """The metrics that show which jobs a product or a meaning applies to."""
        leading = (name for *_, formula in self.meanings for name in _leading(formula))
        return frozenset((*leading, *(marker for one in self.products.values() for marker in one.markers)))

    @cached_property
    def prefixes(self) -> tuple[str, ...]:
        return tuple(prefix for product in self.products.values() for prefix in product.prefixes)

    def recipes(
        self, names: Collection[str], samples: Mapping[str, list[Sample]], exporters: Collection[str]
    ) -> Iterator[Recipe]:
        """`exporters` are the jobs whose process metrics are not those of what they watch."""
        for order, (product, meaning, measure, formula) in enumerate(self.meanings):
            if any(term.metric not in names for term in formula.terms):
                continue
            for sample in next(filter(None, map(samples.get, _leading(formula))), ()):
                is_own = product.kind or meaning.subject or sample.job not in exporters
                if is_own and (not meaning.subject or sample.values.keys() & {*meaning.subject}):
                    recipe = _recipe(meaning, measure, formula, sample, names)
                    yield from _ranked(recipe, product, -order)


def _leading(formula: Formula) -> tuple[str, ...]:
    metric = formula.terms[0].metric
    base, _, part = metric.rpartition("_")
    return (f"{base}_count", metric) if part in ("bucket", "sum") else (metric,)


def _recipe(
    meaning: Meaning, measure: Measure, formula: Formula, sample: Sample, names: Collection[str]
) -> Recipe:
    failures = Formula.parse(meaning.failures) if meaning.failures else None
    pattern = _PATTERNS.get(meaning.subject[0]) if meaning.subject else None
    return Recipe(
        measure,
        formula,
        frozenset([sample.job]),
        (),
        Naming(meaning.subject, pattern, meaning.peer, meaning.fixed_peer, meaning.if_known),
        meaning.by,
        meaning.where,
        meaning.outcomes,
        failures if failures and all(term.metric in names for term in failures.terms) else None,
        meaning.series,
        meaning.dimensions,
        (meaning.instances[0], Formula.parse(meaning.instances[1])) if meaning.instances else None,
        meaning.reporters,
    )


def _ranked(recipe: Recipe, product: Product, order: int) -> Iterator[Recipe]:
    is_request = recipe.measure in (REQUESTS, LATENCY_P99, LATENCY_AVG)
    own = Vantage.PLATFORM if product.platform or product.kind else Vantage.OWN
    seen_by_another = is_request and bool(recipe.naming.subject)
    yield replace(recipe, rank=(recipe.sees_errors, Vantage.IN_FRONT if seen_by_another else own, order))
    # What a proxy sees of a backend stands in for a backend that reports nothing itself.
    if is_request and recipe.naming.peer and not product.platform:
        callers = recipe.naming.subject if recipe.reporters and recipe.measure == REQUESTS else ()
        rank = (recipe.sees_errors, Vantage.IN_FRONT, order - 1000)
        yield replace(recipe, naming=Naming(recipe.naming.peer), by=(*recipe.by, *callers), rank=rank)


@cache
def known() -> Products:
    return load_yaml(Path(__file__).with_suffix(".yaml"), Products)
