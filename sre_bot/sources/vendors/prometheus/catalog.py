"""Which recipe reads each measure of each entity on one server."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sre_bot.domain.labels import ENVIRONMENT_LABELS
from sre_bot.sources.label_sets import Labels, environment_in
from sre_bot.sources.vendors.prometheus.directory import TargetDirectory
from sre_bot.sources.vendors.prometheus.formulas import DERIVED, SeriesSelection
from sre_bot.sources.vendors.prometheus.recipes import Measure, Recipe, Vantage
from sre_bot.sources.vendors.prometheus.survey import Survey
from sre_bot.summaries.metric_shapes import plain_label

_PLACE = (*ENVIRONMENT_LABELS, "cluster", "k8s_cluster_name", "namespace", "k8s_namespace_name")


class Party(NamedTuple):
    """The service that a series is about and, for outgoing calls, its peer."""

    service: str
    environment: str | None
    peer: str | None


@dataclass
class MetricCatalog:
    survey: Survey
    directory: TargetDirectory
    environment: str | None
    gaps: list[str]
    parties: dict[Recipe, dict[Party, list[Labels]]] = field(default_factory=dict)
    """For each recipe, the parties that it is the best for, with the labels of their series."""
    best: dict[tuple[Party, Measure], Recipe] = field(default_factory=dict)
    sizes: dict[Party, float] = field(default_factory=dict)
    """On a large server, the number of histograms behind each party's percentile."""
    repeats: set[tuple[Party, Measure]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._place_labels: dict[str, set[str]] = defaultdict(set)
        self._resources: dict[tuple[str, str], Labels] = {}
        environments = defaultdict(set)
        for sample in self.survey.samples:
            self._place_labels[sample.job].update(one for one in sample.values if plain_label(one) in _PLACE)
            for labels in sample.series if sample.metric == "target_info" else ():
                place = {label: value for label, value in labels.items() if plain_label(label) in _PLACE}
                self._resources[sample.job, labels.get("instance", "")] = self._resources[sample.job, ""] = (
                    place
                )
                environments[sample.job].add(self.environment_of(labels))
        for labels in self.survey.targets:
            self._place_labels[labels.get("job", "")].update(one for one in labels if one in _PLACE)
        # OTLP leaves the environment on `target_info`, so only the instance leads to it.
        for job in (job for job, found in environments.items() if len(found) > 1):
            self._place_labels[job].add("instance")
            del self._resources[job, ""]

    @property
    def entities(self) -> set[str]:
        return {name for party, _ in self.best for name in (party.service, party.peer) if name}

    @property
    def services(self) -> list[str]:
        """The entities, without the monitoring itself."""
        return sorted(name for name in self.entities if not self.directory.is_monitoring(name))

    def accepts(self, party: Party, recipe: Recipe) -> bool:
        """Whether this recipe reads the party.

        One that is newer than the catalog goes to the first to find it.
        """
        key = party, recipe.measure
        return key not in self.repeats and self.best.setdefault(key, recipe) is recipe

    def grouping(self, recipe: Recipe) -> tuple[str, ...]:
        """The labels that `party` needs."""
        naming = recipe.naming
        owners = (one for job in recipe.jobs for one in self.directory.naming_labels(job))
        places = (one for job in recipe.jobs for one in self._place_labels[job])
        subject = (DERIVED,) if naming.pattern else naming.subject
        is_foreign = recipe.vantage == Vantage.IN_FRONT or naming.pattern
        labels = {*subject, *naming.peer, *places, *(["job"] if naming.subject and is_foreign else owners)}
        return tuple(sorted(labels))

    def selection(
        self, recipe: Recipe, window: int, matchers: Iterable[str] = (), by: Iterable[str] = ()
    ) -> SeriesSelection:
        naming, dialect = recipe.naming, self.survey.dialect
        # With very many jobs, naming them would cost more than it saves.
        jobs = [dialect.one_of("job", recipe.jobs)] if len(recipe.jobs) < 100 else []
        derive = (naming.subject[0], naming.pattern) if naming.pattern else None
        return SeriesSelection(
            dialect, [*jobs, *recipe.where, *matchers], [*self.grouping(recipe), *by], window, derive
        )

    def party(self, recipe: Recipe, labels: Labels) -> Party | None:
        naming, peers, job = recipe.naming, self.directory.peers, labels.get("job", "")
        service = self.directory.owner(labels)
        if naming.pattern:
            service = self._workload(labels.get(DERIVED, ""), naming.subject[0])
        elif values := [labels[label] for label in naming.subject if label in labels]:
            service = self._subject(recipe, values)
        elif naming.subject and recipe.vantage != Vantage.OWN and recipe.vantage != Vantage.GUESSED:
            return None
        peer = peers.resolve(naming.fixed_peer) if naming.fixed_peer else self._peer(naming.peer, labels)
        if not service or job not in recipe.jobs or (naming.is_call and peer in (None, service)):
            return None
        return Party(service, self.environment_of(labels), peer)

    def environment_of(self, labels: Labels) -> str | None:
        job = labels.get("job", "")
        resource = self._resources.get((job, labels.get("instance", ""))) or self._resources.get(
            (job, ""), {}
        )
        plain = {plain_label(label): value for label, value in {**resource, **labels}.items()}
        return environment_in(plain, self.environment)

    def place(self, labels: Labels) -> dict[str, str]:
        """The labels of a series that determine its environment."""
        return {one: labels[one] for one in self._place_labels[labels.get("job", "")] if one in labels}

    def _subject(self, recipe: Recipe, values: Sequence[str]) -> str | None:
        peers = self.directory.peers
        if plain_label(recipe.naming.subject[0]) in ("service_name", "exported_job", "app", "application"):
            name = values[0].rpartition("/")[2]
            return peers.named(name) or name
        return next(filter(None, map(peers.find if recipe.naming.if_known else peers.resolve, values)), None)

    def _workload(self, name: str, label: str) -> str | None:
        peers = self.directory.peers
        if label == "persistentvolumeclaim":
            # A StatefulSet's claim is named TEMPLATE-POD.
            return peers.named(name) or name.partition("-")[2] or name or None
        return peers.named(name) or self.directory.running_as(name) or None

    def _peer(self, names: Sequence[str], labels: Labels) -> str | None:
        port = next((labels[name] for name in names if name.endswith("port") and name in labels), None)
        values = [labels[name] for name in names if name in labels and not name.endswith("port")]
        values = [f"{value}:{port}" if port and ":" not in value else value for value in values]
        peers = self.directory.peers
        return next(filter(None, (*map(peers.find, values), *map(peers.resolve, values))), None)
