"""Finds requests, errors and latency in a job's metrics by their shape, whatever library wrote them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sre_bot.domain.labels import ENVIRONMENT_LABELS
from sre_bot.sources.label_sets import SERVICE_LABELS, matcher
from sre_bot.sources.vendors.prometheus import timings
from sre_bot.sources.vendors.prometheus.directory import TargetDirectory
from sre_bot.sources.vendors.prometheus.formulas import Formula, Term
from sre_bot.sources.vendors.prometheus.parties import Parties
from sre_bot.sources.vendors.prometheus.recipes import (
    ERRORS,
    LATENCY_AVG,
    LATENCY_P99,
    REQUESTS,
    Naming,
    Recipe,
    Vantage,
)
from sre_bot.sources.vendors.prometheus.survey import Sample, Survey
from sre_bot.summaries.metric_names import words_of
from sre_bot.summaries.metric_shapes import (
    PROBE_ENDPOINTS,
    Shape,
    dimension_of,
    plain_label,
    shape_of,
    topic_of,
)
from sre_bot.summaries.outcomes import names_outcome, outcome_labels

_OPENTELEMETRY = re.compile(r"(http|db|rpc)[._](server|client)[._](request|operation|call)[._]duration")
_PLUMBING = re.compile(r"job|le|quantile|vmrange|namespace|cluster|container|otel_.*|prometheus(_replica)?")
_SPAN_SIDES = {"serving": "(?i).*(server|consumer)", "calling": "(?i).*(client|producer)"}
# OpenTelemetry's older conventions, whose exporters leave the unit out.
_IN_MILLISECONDS = re.compile(r"(http|rpc)[._](server|client)[._]duration")


@dataclass(frozen=True)
class Spread:
    """A duration's bucket bounds and mean, from which its unit and precision are guessed."""

    bounds: Sequence[float] = ()
    mean: float | None = None


@dataclass(frozen=True)
class _Instrument:
    sample: Sample
    shape: Shape
    naming: Naming
    where: tuple[str, ...]
    outcomes: tuple[str, ...]
    dimensions: tuple[str, ...]
    vantage: Vantage
    owner: str | None
    is_doubtful: bool
    """Its name and labels do not show that it counts requests. It is used only if the work is also timed."""

    @property
    def counter(self) -> Formula:
        if self.sample.is_native:
            return timings.native(self.sample.metric, timings.NATIVE_COUNT)
        where = 'le="+Inf"' if self.sample.metric.endswith("_bucket") else ""
        return Formula.of(Term(self.sample.metric, over_time="rate", where=where))

    @property
    def has_endpoints(self) -> bool:
        return "endpoint" in map(dimension_of, self.dimensions)

    def recipe(self, formula: Formula, *rank: float) -> Recipe:
        jobs = frozenset([self.sample.job])
        recipe = Recipe(REQUESTS, formula, jobs, rank, self.naming, where=self.where)
        return replace(recipe, dimensions=self.dimensions, is_last_resort=self.is_doubtful)

    @property
    def has_endings(self) -> bool:
        """Whether it records outcomes, even if nothing has failed yet."""
        return (
            bool(self.outcomes) or self.shape.counts == "failures" or any(map(names_outcome, self.dimensions))
        )

    def is_about_the_same(self, other: "_Instrument") -> bool:
        mine, theirs = topic_of(self.sample.metric), topic_of(other.sample.metric)
        is_alike = bool(mine and theirs) and (mine <= theirs or theirs <= mine)
        return is_alike and (self.owner, self.naming) == (other.owner, other.naming)


def duration_of(sample: Sample, survey: Survey) -> str | None:
    """The name of the duration histogram or summary whose count this is."""
    base = sample.metric if sample.is_native else survey.family(sample.metric)
    shape = shape_of(base, service=sample.job, sidelines=True) if base else None
    return base if shape and shape.is_duration else None


class Instruments:
    def __init__(
        self, survey: Survey, directory: TargetDirectory, spreads: dict[tuple[str, str], Spread]
    ) -> None:
        self._survey = survey
        self._directory = directory
        self._spreads = spreads

    def recipes(self, samples: Sequence[Sample]) -> Iterator[Recipe]:
        """`samples` are one job's. Every candidate is given, with a rank that says how good it is."""
        found = [one for sample in samples for one in self._instruments(sample, samples)]
        found = [one for one in found if not one.is_doubtful or _is_counted_and_timed(one, found)]
        summaries = {
            one.metric for one in samples if any("0.99" in q for q in one.values.get("quantile", ()))
        }
        for one in found:
            base = duration_of(one.sample, self._survey)
            if one.shape.counts == "failures":
                if not base and (one.naming.is_call or one.shape.likeness == 2) and not one.is_doubtful:
                    yield replace(one.recipe(one.counter, False, one.vantage), measure=ERRORS)
            elif one.shape.is_duration and not base:
                yield from _time_spent(one, found)
            else:
                yield from filter(None, [self._requests(one, found, bool(base))])
                yield from self._latency(one, base, base in summaries) if base else ()

    def _instruments(self, sample: Sample, siblings: Sequence[Sample]) -> Iterator[_Instrument]:
        scraped = self._directory.scrape_labels.get(sample.job) or {"job", "instance"}
        own = {
            label: values
            for label, values in sample.values.items()
            if label not in scraped and not _PLUMBING.fullmatch(plain_label(label))
        }
        owner = self._directory.owner(sample.series[0])
        shape = shape_of(sample.metric, own, owner, sidelines=True)
        outcomes = _outcomes(sample.metric, own)
        if shape is None or not self._is_countable(sample, shape, bool(outcomes)):
            return
        parties = Parties(sample, own, shape, siblings, self._directory)
        kinds = next((label for label in own if plain_label(label) == "span_kind"), None)
        is_telling = shape.likeness or outcomes or shape.is_duration or shape.counts != "all"
        is_sideline = shape_of(sample.metric, own, owner) is None
        namings = [
            (side, parties.naming(side, bool(kinds))) for side in (_SPAN_SIDES if kinds else [shape.side])
        ]
        if parties.is_relayed(namings[0][1]) and not kinds:
            namings.append((None, Naming()))
        for side, naming in namings:
            if naming is None or (is_sideline and naming.is_call and shape.counts != "failures"):
                continue
            is_doubtful = not naming.is_call and (is_sideline or not is_telling)
            used = {*outcomes, *naming.subject, *naming.peer, *SERVICE_LABELS, *ENVIRONMENT_LABELS, kinds}
            split = [label for label in own if label not in used]
            split += [label for label in scraped if dimension_of(label) in ("version", "zone")]
            where = [] if naming.is_call else self._without_probes(split)
            vantage = (
                Vantage.OWN
                if naming.is_call or (shape.likeness == 2 and len(namings) == 1 and not is_doubtful)
                else Vantage.GUESSED
            )
            if kinds and side:
                where.append(matcher(self._survey.dialect.label(kinds), "=~", _SPAN_SIDES[side]))
                vantage = Vantage.IN_FRONT
            yield _Instrument(
                sample,
                shape,
                naming,
                tuple(sorted(where)),
                outcomes,
                tuple(sorted(split)),
                vantage,
                owner,
                is_doubtful,
            )

    def _without_probes(self, labels: Sequence[str]) -> list[str]:
        return [
            matcher(self._survey.dialect.label(label), "!~", PROBE_ENDPOINTS)
            for label in labels
            if dimension_of(label) == "endpoint" or plain_label(label).endswith("rpc_service")
        ]

    def _is_countable(self, sample: Sample, shape: Shape, has_outcomes: bool) -> bool:
        if duration_of(sample, self._survey):
            return True
        if self._survey.family(sample.metric):
            # Any histogram's count by outcome is a count of requests.
            return has_outcomes
        if shape.is_duration:
            return bool(shape.seconds and self._survey.is_counter(sample.metric))
        is_counter = self._survey.is_counter(sample.metric)
        if is_counter is None:
            # With no type to go by: gauges of requests have no outcome, and are not named as counts.
            is_named = not {"count", "counter", "total"}.isdisjoint(words_of(sample.metric))
            return bool(shape.likeness or shape.counts != "all") and (has_outcomes or is_named)
        return is_counter

    def _requests(self, one: _Instrument, found: Sequence[_Instrument], is_duration: bool) -> Recipe | None:
        failures = None if one.outcomes else _failures_of(one, found)
        formula = one.counter
        if one.shape.counts == "successes" and failures:
            formula = Formula("({0} + {1} or {0} or {1})", (*formula.terms, *failures.counter.terms))
        sees_errors = bool(one.outcomes or failures)
        is_bare = not (sees_errors or one.shape.likeness or one.naming.is_call or one.is_doubtful)
        if is_bare and not is_duration:
            return None
        # Between two that see errors, prefer a proxy's metric to a guess.
        rank = (sees_errors - (one.vantage == Vantage.GUESSED) / 2, one.vantage, one.shape.likeness)
        recipe = one.recipe(formula, *rank, bool(one.outcomes), one.has_endpoints, not is_duration)
        return replace(
            recipe,
            outcomes=one.outcomes,
            failures=failures.counter if failures else None,
            is_last_resort=one.is_doubtful or is_bare,
        )

    def _latency(self, one: _Instrument, base: str, has_quantile: bool) -> Iterator[Recipe]:
        spread = self._spreads.get((base, one.sample.job), Spread())
        scale = one.shape.seconds or _guessed_unit(base, spread)
        is_fine = one.sample.is_native or len(spread.bounds) > 5
        if one.sample.is_native:
            p99: Formula | None = timings.native(base, timings.NATIVE_PERCENTILE)
            mean = timings.native(base, timings.NATIVE_AVERAGE)
        else:
            has_buckets = f"{base}_bucket" in self._survey.names and (spread.bounds or not has_quantile)
            p99 = (
                timings.percentile(base)
                if has_buckets
                else timings.summary_percentile(base)
                if has_quantile
                else None
            )
            mean = timings.average(base)
        rank = (False, one.vantage, one.shape.likeness)
        details = (one.has_endpoints, bool(one.outcomes))
        if one.sample.is_native or f"{base}_sum" in self._survey.names:
            yield replace(one.recipe(mean.times(scale), *rank, *details), measure=LATENCY_AVG)
        if p99:
            yield replace(one.recipe(p99.times(scale), *rank, is_fine, *details), measure=LATENCY_P99)


def _outcomes(metric: str, own: Mapping[str, set[str]]) -> tuple[str, ...]:
    candidates = {label: values for label, values in own.items() if dimension_of(label) != "endpoint"}
    found = set(outcome_labels(candidates))
    # OpenTelemetry puts these only on the series of requests that failed, which there may be none of yet.
    if _OPENTELEMETRY.match(metric):
        found.add("error.type" if any("." in label for label in own) else "error_type")
    return tuple(sorted(found))


def _is_counted_and_timed(one: _Instrument, found: Sequence[_Instrument]) -> bool:
    """A service's main work has its outcomes counted and is also timed; a chore seldom has both."""
    alike = [other for other in found if one.is_about_the_same(other)]
    return any(other.has_endings for other in alike) and any(other.shape.is_duration for other in alike)


def _failures_of(one: _Instrument, found: Sequence[_Instrument]) -> _Instrument | None:
    """The counter of failures with the closest name, among those about the same parties."""
    words = {*words_of(one.sample.metric), "total", "count", "counter"}
    words |= {form for word in words for form in (word.removesuffix("s"), f"{word}s")}

    def strange_words(other: _Instrument) -> int:
        return len(set(words_of(other.sample.metric)) - words)

    def fits(other: _Instrument) -> bool:
        """`app_errors_total` is about the service's requests, and `app_email_errors_total` is not."""
        allowed = 1 if one.shape.likeness < 2 else 9 if other.shape.likeness == 2 else 2
        is_prefixed = words_of(other.sample.metric)[0] in words
        return strange_words(other) <= (1 if is_prefixed and other.shape.likeness < 2 else allowed)

    rivals = (other for other in found if other.shape.counts == "failures" and other.naming == one.naming)
    rivals = (other for other in rivals if one.is_doubtful or not other.is_doubtful)
    return min(filter(fits, rivals), key=strange_words, default=None)


def _time_spent(one: _Instrument, found: Sequence[_Instrument]) -> Iterator[Recipe]:
    """Mean latency from a counter of seconds divided by the similarly named counter of requests."""
    words = {word.removesuffix("s") for word in words_of(one.sample.metric)}
    for other in found:
        is_alike = {word.removesuffix("s") for word in words_of(other.sample.metric)} <= words
        if (
            is_alike
            and not other.shape.is_duration
            and (other.naming, other.is_doubtful) == (one.naming, one.is_doubtful)
            and other.where == one.where
        ):
            formula = Formula("{0} / {1}", (*one.counter.terms, *other.counter.terms)).times(
                one.shape.seconds or 1
            )
            yield replace(one.recipe(formula, False, one.vantage, -1), measure=LATENCY_AVG)


def _guessed_unit(base: str, spread: Spread) -> float:
    """Buckets that reach into the hundreds, or a mean of many units, are milliseconds."""
    if _IN_MILLISECONDS.fullmatch(base):
        return 1e-3
    if spread.bounds:
        return 1e-3 if min(filter(None, spread.bounds), default=0) >= 1 and max(spread.bounds) >= 500 else 1
    return 1e-3 if (spread.mean or 0) > 5 else 1
