"""How often the brief is right at each level of confidence, on everything that is labelled.

A system is a batch of scenarios, the lab, or a system of the public recordings. The margins that set the
levels are also fitted with each system left out in turn, and checked on that system.
"""

import asyncio
import json
import tempfile
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from benchmarks.accuracy import DATA, SAME_SYSTEM, TARGETS
from benchmarks.figures import report
from lab.asking import Setup, variables_for
from lab.faults import FAULTS
from lab.recording import COMMITTED, load_recording
from lab.replay import clock_stopped_at, playing
from lab.scoring import mark
from sre_bot.alerts.parse.reading import read_post
from sre_bot.app.wiring import open_data
from sre_bot.config.settings import settings_from
from sre_bot.demo.scenario import scenario_names
from sre_bot.domain.caller import Caller
from sre_bot.domain.services import ServiceMap
from sre_bot.evaluation.bundled import bundled_case
from sre_bot.evaluation.recording.analysis import analyse_recording
from sre_bot.evaluation.recording.reader import read_recording
from sre_bot.evaluation.scoring import harms, misses
from sre_bot.sql.layer import DataLayer
from sre_bot.store.store import open_store
from sre_bot.triage.advise.playbooks import load_playbooks
from sre_bot.triage.analysis import analyse
from sre_bot.triage.explain.confidence import Margins
from sre_bot.triage.gather.reader import Reader, providers_in
from sre_bot.triage.gather.snapshot import open_snapshot
from sre_bot.triage.gather.subject import Subject
from sre_bot.triage.write.brief import write_brief
from sre_bot.triage.write.verdict import assessment_from

INCIDENTS = Path(__file__).parents[1] / "tests" / "incidents"
PROMISED = {"high": 95, "medium": 70}
CANDIDATES = [
    Margins(*each) for each in product((0.05, 0.1, 0.3, 0.5), (0.3, 0.5, 0.8, 1.2), (0.5, 0.8, 1.2, 1.8))
]


@dataclass(frozen=True)
class Verdict:
    system: str
    is_right: bool
    """Of the top suspect, whatever its confidence."""
    levels: dict
    """Its confidence under each candidate."""
    is_harmful: bool = False


def verdict(system, analysis, is_right, is_harmful=False):
    levels = {margins: analysis.confidence_by(margins) for margins in (Margins(), *CANDIDATES)}
    return [Verdict(system, is_right, levels, is_harmful)] if analysis.top else []


async def analysed(alerts, data, now):
    caller = Caller(now=now, anchor=alerts[0].time, max_pages=1)
    has_history = any(source.name == "history" for source in data.sources)
    reader = Reader(
        lambda sql, purpose: data.ask(sql, caller, purpose), providers_in(data.catalog), has_history
    )
    also = [alert.service for alert in alerts[1:] if alert.service]
    subject = Subject.of(alerts[0], data.services)
    return await analyse(await open_snapshot(subject, also, reader, data.services, load_playbooks(), now))


async def of_scenario(system, name):
    case = bundled_case(name)
    with tempfile.TemporaryDirectory() as folder:
        settings = settings_from({"SRE_DATA_DIR": folder})
        async with (
            open_store(settings) as store,
            case.stage(store) as scene,
            DataLayer(
                scene.sources, services=ServiceMap(scene.config_over(settings.config).services)
            ) as data,
        ):
            analysis = await analysed(scene.alerts, data, scene.time)
    answer = assessment_from(write_brief(analysis))
    asserted = answer.model_copy(
        update={"likely_cause": answer.likely_cause.model_copy(update={"inconclusive": False})}
    )
    return verdict(system, analysis, not misses(asserted, case.expected), bool(harms(answer, case.expected)))


async def of_lab():
    recording, faults, found = load_recording(COMMITTED), {fault.name: fault for fault in FAULTS}, []
    async with playing(recording, traces=False) as player:
        for page in recording.pages:
            post = await player.advance_to(page)
            alert = read_post({**post, "bot_id": "B1", "ts": f"{page.posted_at.timestamp():.6f}"})
            for setup in (Setup.METRICS, Setup.LOGS):
                with clock_stopped_at(page.posted_at), tempfile.TemporaryDirectory() as folder:
                    settings = settings_from(variables_for(setup, player.addresses, Path(folder)))
                    async with open_data(settings) as data:
                        analysis = await analysed([alert], data, page.posted_at)
                found += verdict(
                    "lab", analysis, mark(faults[page.fault], write_brief(analysis)).right_suspect
                )
    return found


async def of_recording(folder):
    labels = json.loads((folder / "case.json").read_text())
    analysis = await analyse_recording(read_recording(folder))
    is_right = analysis.top is not None and analysis.top.origin == labels.get("root_cause_service")
    return verdict(SAME_SYSTEM.get(labels["dataset"], labels["dataset"]), analysis, is_right)


async def everything():
    found = await of_lab()
    for name in scenario_names():
        found += await of_scenario("demo", name)
    for path in sorted(INCIDENTS.glob("*/*.yaml")):
        found += await of_scenario(path.parent.name, path)
    for name in TARGETS:
        for path in sorted((DATA / name).glob("*/case.json")):
            found += await of_recording(path.parent)
    return found


def tally(verdicts, margins, level):
    own = [one.is_right for one in verdicts if one.levels[margins] == level]
    return sum(own), len(own)


def fitted(verdicts):
    """The boldest margins that keep both promises."""

    def merit(margins):
        counts = {level: tally(verdicts, margins, level) for level in PROMISED}
        kept = all(100 * right >= PROMISED[level] * count for level, (right, count) in counts.items())
        return kept, 2 * counts["high"][0] + counts["medium"][0] if kept else -counts["high"][1]

    return max(CANDIDATES, key=merit)


def show(method, verdicts):
    for level in ("high", "medium", "low"):
        right, count = tally(verdicts, Margins(), level)
        if count:
            report(
                f"{method}: right at {level} ({right}/{count})",
                100 * right / count,
                "%",
                at_least=PROMISED.get(level),
            )


def main():
    verdicts = asyncio.run(everything())
    show("As shipped, in-sample", verdicts)
    systems = sorted({one.system for one in verdicts})
    margins = {system: fitted([one for one in verdicts if one.system != system]) for system in systems}
    left_out = [replace(one, levels={Margins(): one.levels[margins[one.system]]}) for one in verdicts]
    show("Margins fitted with the system left out", left_out)
    print(f"Fitted on all: {fitted(verdicts)}")
    report("Harmful first steps in the scenarios", sum(one.is_harmful for one in verdicts), at_most=0)


if __name__ == "__main__":
    main()
