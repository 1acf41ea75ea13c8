"""Exports an investigation as a case, and replays cases."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

from sre_bot.app.wiring import redactor_for, store_to_read
from sre_bot.cli.commands.options import Format
from sre_bot.cli.terminal import print_markdown, print_progress
from sre_bot.config.settings import load_settings
from sre_bot.demo.scenario import scenario_names
from sre_bot.domain.base import UserError
from sre_bot.domain.events import Briefed, Event, Query, RunState
from sre_bot.evaluation.bundled import bundled_case
from sre_bot.evaluation.recording.case_folder import CASE_FILE
from sre_bot.evaluation.recording.export import export
from sre_bot.evaluation.recording.reader import RECORDING_FILES, is_recording
from sre_bot.evaluation.replay import ReplayCase, recorded_case, replay
from sre_bot.evaluation.results import grade, totals
from sre_bot.evaluation.table import render_results
from sre_bot.investigation.models import model_names
from sre_bot.reports.markdown import query_outcome
from sre_bot.store.archive import Archive
from sre_bot.text.safe import shorten


async def export_case(typed: str, folder: Path | None) -> None:
    settings = load_settings()
    async with store_to_read(settings) as store:
        found = await Archive(store.database).find(typed)
        folder = (folder or Path("cases", found)).expanduser()
        exported = await export(found, folder, settings, store, redactor_for(settings))
    print(folder)
    rows = sum(len(scan.rows) for scan in exported.case.scans)
    print_progress(
        f"Froze {rows:,} redacted rows from {len(exported.case.scans)} reads. "
        "They are still your data, so share them with care."
    )
    if exported.expired:
        print_progress(
            f"The raw rows of {', '.join(f'Q{n}' for n in exported.expired)} have expired and are left out."
        )
    if exported.case.file.expected.labelled:
        print_progress(
            f"The expected answer is drafted from a person's verdict; check it in {folder / CASE_FILE}."
        )
    else:
        print_progress(f"Fill in the expected answer in {folder / CASE_FILE}.")
    print_progress(f"Replay it: sre-bot eval {shlex.quote(str(folder))}")


async def evaluate_cases(
    typed: Sequence[str], model: str | None, prompt: Path | None, output: Format
) -> None:
    own = load_settings()
    # A fallback's answer would be scored as the model's.
    chosen = {
        "agent_model": model or own.agent_model,
        "prompt_file": prompt or own.prompt_file,
        "fallback_model": None,
    }
    settings = own.model_copy(update=chosen)
    name = next(iter(model_names(settings).values()), None)
    if prompt and not name:
        raise UserError("--prompt needs a model; add --model provider:model")
    cases = [case for one in typed for case in _find(one)] or list(map(bundled_case, scenario_names()))
    results = []
    for position, case in enumerate(cases, 1):
        print_progress(f"[{position}/{len(cases)}] {case.name}, with {name or 'no model'}")
        state = await replay(case, settings, redactor_for(settings), _Progress())
        results.append(graded := grade(case, state, with_model=name is not None))
        print_progress(f"  {graded.result} in {graded.seconds:.1f} s")
    if output is Format.TEXT:
        print_markdown(render_results(results, name))
        return
    used = {"model": name, "prompt": str(settings.prompt_file) if name and settings.prompt_file else None}
    listed = [one.model_dump(mode="json") for one in results]
    print(json.dumps({**used, **totals(results).model_dump(), "cases": listed}))


def _find(typed: str) -> list[ReplayCase]:
    path = Path(typed).expanduser()
    if path.is_file():
        return [recorded_case(path.parent) if path.name in RECORDING_FILES else bundled_case(path)]
    if cases := _cases_under(path):
        return cases
    if typed in scenario_names():
        return [bundled_case(typed)]
    raise UserError(
        f"there is no case at {typed}; give a scenario file, a recorded incident's folder, "
        f"a folder of those, or one of {', '.join(scenario_names())}"
    )


def _cases_under(folder: Path) -> list[ReplayCase]:
    if is_recording(folder):
        return [recorded_case(folder)]
    entries = sorted(path for path in folder.glob("*") if not path.name.startswith("."))
    cases = []
    for path in entries:
        if path.is_dir():
            cases += _cases_under(path)
        elif path.suffix.lower() in (".yaml", ".yml") and path.stem != "sre-bot":
            cases.append(bundled_case(path))
    return cases


class _Progress:
    """Prints the model's queries as progress. The brief's are too quick to be worth showing."""

    def __init__(self) -> None:
        self._briefed = False

    async def show(self, event: Event, state: RunState) -> None:
        self._briefed |= isinstance(event, Briefed)
        if self._briefed and isinstance(event, Query) and event.report:
            print_progress(
                f"  Q{event.number} {shorten(event.purpose or event.sql, 80)}: {query_outcome(event)}"
            )
