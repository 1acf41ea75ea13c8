"""How often the true service comes first in labelled public incidents, and how much of that is fitting.

`sre-bot triage --case` sees copies of the cases with the labels removed. The ranking is also scored alone,
with its weights fitted for each system on the other systems only. SRE_TEST_DATA names the folder that holds
incidents/ and incidents-fine/.
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

import pyarrow as pa

from benchmarks.figures import report
from sre_bot.evaluation.recording.reader import read_recording
from sre_bot.sources.table import Scan
from sre_bot.triage.detect.ranking.services import Examination, examine, weigh
from sre_bot.triage.detect.ranking.weights import Weights
from sre_bot.triage.detect.traces.survey import survey_traces

DATA = Path(os.environ.get("SRE_TEST_DATA", Path(__file__).parents[2] / "shared"))
TARGETS = {"incidents": (88, 96), "incidents-fine": (80, 92)}
INPUTS = ("alert_time", "alerting_service")
SAME_SYSTEM = {"boutique": "online-boutique", "trainticket": "train-ticket"}

SHARES = (0.0, 0.25, 0.5, 0.75, 1.0)
KINDS = ("starved", "adding_time", "failing_first", "multiplying", "cut_short", "circumstantial", "easing")
CHOICES = {field.name: SHARES for field in fields(Weights)} | dict.fromkeys(KINDS, (0.1, 0.3, 0.6, 1.0, 1.5))
NEUTRAL = replace(
    Weights(**dict.fromkeys(CHOICES, 1.0)), last_called=0, late_reader=0, quietness=0, explained=0
)
"""Every kind of evidence counts alike and every idea is off, so the shipped weights leak into no fit."""


@dataclass(frozen=True, eq=False)
class Incident:
    folder: Path
    system: str
    culprit: str
    seen: Examination


async def load(folder):
    labels, case = json.loads((folder / "case.json").read_text()), read_recording(folder)
    pages = {}
    for signal in case.sources[0].signals:
        pages.setdefault(signal.name, []).extend([page.rows async for page in signal.fetch(Scan())])
    metrics, logs, calls, spans = (
        pa.concat_tables(pages[name]) if name in pages else None
        for name in ("metrics", "logs", "dependencies", "spans")
    )
    traces = replace(survey_traces(spans), forest=None)
    seen = examine(metrics, logs, calls, case.time, case.alerts[0].service, traces)
    system = SAME_SYSTEM.get(labels["dataset"], labels["dataset"])
    return Incident(folder, system, labels["root_cause_service"], seen)


def place(incident, names):
    return names.index(incident.culprit) + 1 if incident.culprit in names else float("inf")


@cache
def ranked_place(incident, weights):
    return place(incident, [suspect.service for suspect in weigh(incident.seen, weights).suspects])


def fitted(incidents):
    """Changes one weight at a time, keeping what raises the mean reciprocal rank, until nothing does."""

    def merit(weights):
        return sum(1 / ranked_place(incident, weights) for incident in incidents)

    weights, earlier = NEUTRAL, None
    while weights != earlier:
        earlier = weights
        for name, values in CHOICES.items():
            weights = max([weights, *(replace(weights, **{name: value}) for value in values)], key=merit)
    return weights


def briefed_places(incidents):
    """A suspect counts only if the brief lets it stand out."""
    with tempfile.TemporaryDirectory() as scratch:
        copies = [Path(scratch, str(number)) for number in range(len(incidents))]
        for incident, copy in zip(incidents, copies, strict=True):
            shutil.copytree(incident.folder, copy, copy_function=shutil.copyfile)
            copy.chmod(0o700)
            labels = json.loads((copy / "case.json").read_text())
            (copy / "case.json").write_text(json.dumps({name: labels.get(name) for name in INPUTS}))
        command = [sys.executable, "-m", "sre_bot", "triage", "--format", "json", "--case", *map(str, copies)]
        lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return {
        incident: place(
            incident, [one["service"] for one in json.loads(line)["suspects"] if one["stands_out"]]
        )
        for incident, line in zip(incidents, lines, strict=True)
    }


def show(method, places, has_targets=False):
    for name, targets in TARGETS.items():
        own = {one: at for one, at in places.items() if one.folder.parent.name == name}
        for (top, words), target in zip(((1, "first"), (3, "top three")), targets, strict=True):
            hits = [one.system for one, at in own.items() if at <= top]
            systems = [one.system for one in own]
            parts = ", ".join(f"{hits.count(one)}/{systems.count(one)}" for one in sorted(set(systems)))
            if own:
                title = f"{method}, {name}, {words} ({parts})"
                report(title, 100 * len(hits) / len(own), "%", at_least=target if has_targets else None)


def main():
    folders = [path.parent for name in TARGETS for path in sorted((DATA / name).glob("*/case.json"))]
    if not folders:
        print(f"Accuracy was not measured: no cases in {DATA}; set SRE_TEST_DATA")
        return
    incidents = [asyncio.run(load(folder)) for folder in folders]
    systems = sorted({incident.system for incident in incidents})
    print(f"The true service's place; in brackets by system: {', '.join(systems)}")
    show("Brief", briefed_places(incidents), has_targets=True)
    show("Ranking, in-sample", {one: ranked_place(one, Weights()) for one in incidents})
    without = {system: fitted([one for one in incidents if one.system != system]) for system in systems}
    show("Ranking, system left out", {one: ranked_place(one, without[one.system]) for one in incidents})


if __name__ == "__main__":
    main()
