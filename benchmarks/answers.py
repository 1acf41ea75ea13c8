"""The claim check's accuracy and speed, the fixed tokens of a model call, and the CPU that a run takes."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import report
from sre_bot.app.wiring import open_data
from sre_bot.config.settings import settings_from
from sre_bot.investigation.agent.answer_schema import read_sentence
from sre_bot.investigation.loop import Investigator
from sre_bot.sources.registry import bundled
from sre_bot.store.store import open_store
from sre_bot.verification.check import check_claim
from sre_bot.verification.knowledge import Knowledge
from tests.investigation.investigator_harness import NOW, Rig, open_rig
from tests.models.script import in_turn, say, thorough
from tests.models.server import serve_model
from tests.verification import cases

RUNS = 50


def accuracy():
    sets = {
        "about one result": cases.about_one_result(),
        "about incidents": list(cases.about_scenarios()),
        "about a queue": cases.about_a_queue(),
    }
    for kind, pairs in sets.items():
        flagged = sum(bool(pair.checked("true").unverified) for pair in pairs) / len(pairs)
        caught = sum(bool(pair.checked("false").unverified) for pair in pairs) / len(pairs)
        report(f"False claims in plain prose caught, of {len(pairs):,} {kind}", 100 * caught, "%")
        report(f"True claims in plain prose flagged, of {len(pairs):,} {kind}", 100 * flagged, "%")


def speed(lines):
    rows = [
        {
            "time": NOW + timedelta(seconds=at),
            "level": "error",
            "message": f"timeout after {at % 900}ms id=r{at}",
        }
        for at in range(lines)
    ]
    known = Knowledge({1: cases.evidence_of(1, "SELECT * FROM sre.logs", rows)}, NOW)
    started = time.perf_counter()
    for at in range(20):
        claim = read_sentence(f"{lines} lines say `timeout after` since 14:30, such as r{at} [Q1].")
        assert not check_claim(claim, known).unverified
    report(f"Checking 20 claims against {lines:,} log lines", time.perf_counter() - started, "s")


@asynccontextmanager
async def with_sources(names, folder):
    """No query runs, so the sources need settings but no servers."""
    async with serve_model(in_turn(say("Hello."))) as model:
        needed = [setting for name in names for setting in bundled()[name].required_settings]
        variables = {name: model.url if name.endswith("_URL") else "example" for name in needed}
        settings = settings_from(variables | model.variables | {"SRE_DATA_DIR": folder})
        async with (
            open_store(settings) as store,
            open_data(settings, store=store) as data,
            Investigator(settings, data, store) as investigator,
        ):
            yield Rig(store=store, model=model, investigator=investigator)


async def fixed_tokens(label, names, at_most):
    with TemporaryDirectory() as folder:
        async with with_sources(names, folder) as rig:
            await rig.play(await rig.accept("question", "hello"))
    body = rig.model.requests[0].body | {"messages": []}
    characters = len(json.dumps(body, ensure_ascii=False, separators=(",", ":")))
    report(f"Fixed tokens in a model call, {label}", characters / 4, "tokens", at_most=at_most)


async def cpu():
    with TemporaryDirectory() as folder:
        async with open_rig(Path(folder), thorough(turns=3)) as rig:
            await rig.play()
            runs = [await rig.accept("question", "list the alerts") for _ in range(RUNS)]
            started = time.process_time()
            await asyncio.gather(*map(rig.play, runs))
            spent = time.process_time() - started
    report(
        f"CPU for a run of 4 model calls, {RUNS} at once, with the scripted server", 1000 * spent / RUNS, "ms"
    )


async def main():
    accuracy()
    speed(1000)
    speed(100_000)
    four = ["datadog", "prometheus", "loki", "kubernetes"]
    await fixed_tokens("Datadog, Prometheus, Loki and Kubernetes", four, 4500)
    await fixed_tokens("every source", list(bundled()), 4500)
    await cpu()


if __name__ == "__main__":
    asyncio.run(main())
