"""An exported case on disk: case.yaml for people to edit, and the frozen data beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import yaml
from pydantic import AwareDatetime, ValidationError

from sre_bot.config.access import Access
from sre_bot.config.yaml_file import load_yaml
from sre_bot.domain.alert import Alert
from sre_bot.domain.base import Frozen, Section, UserError
from sre_bot.domain.evidence import Evidence, Report, Result
from sre_bot.domain.expected import Expected
from sre_bot.domain.packing import pack, unpack
from sre_bot.domain.scans import Coverage, KeptScan
from sre_bot.domain.services import Service
from sre_bot.evaluation.recording.frozen import SourceShape, frozen_source
from sre_bot.evaluation.recording.incident import RecordedIncident
from sre_bot.triage.advise.playbooks import load_playbooks

VERSION = 1
CASE_FILE = "case.yaml"
_INDEX = "data/index.json"
_HOW_TO_LABEL = """\
# A case for `sre-bot eval`. Under `expected`, say what a right answer's leading hypothesis holds:
#   service:      where the cause lies
#   mentions:     words that tell this cause from another, as in [pool, [v2.14.0, "#318"]]. Every entry is
#                 needed, and any one word of an inner list will do. With none, the case is not scored.
#   innocent:     what must be neither blamed nor acted on, such as another deploy's version
#   inconclusive: true if the right answer is that nothing stands out
"""


class CaseFile(Section):
    version: int
    expected: Expected = Expected()
    time: AwareDatetime
    question: str = ""
    alerts: tuple[Alert, ...] = ()
    services: dict[str, Service] = {}
    playbooks: tuple[Path, ...] = ()
    tables: tuple[str, ...] = ("*",)


class _Answered(Frozen):
    number: int
    query: str
    purpose: str
    time: datetime
    report: Report


class _Index(Frozen):
    sources: tuple[SourceShape, ...]
    results: tuple[_Answered, ...]
    scans: tuple[Coverage, ...]


@dataclass(frozen=True)
class FrozenCase:
    file: CaseFile
    sources: Sequence[SourceShape]
    results: Sequence[Evidence]
    scans: Sequence[KeptScan]


def write_case(folder: Path, case: FrozenCase, extra: Mapping[Path, str]) -> None:
    """Writes the case folder atomically, readable only by its owner."""
    results = (_Answered(**vars(one), report=one.result.report) for one in case.results)
    index = _Index(
        sources=tuple(case.sources), results=tuple(results), scans=tuple(s.coverage for s in case.scans)
    )
    written = case.file.model_dump(mode="json", exclude_defaults=True)
    written = (
        {"version": VERSION, "expected": None}
        | written
        | {"expected": case.file.expected.model_dump(mode="json")}
    )
    texts = {
        CASE_FILE: _HOW_TO_LABEL + yaml.safe_dump(written, sort_keys=False, allow_unicode=True, width=110),
        _INDEX: index.model_dump_json(indent=1),
    }
    files: dict[str | Path, bytes] = {name: text.encode() for name, text in texts.items()}
    files |= {name: text.encode() for name, text in extra.items()}
    files |= {_result_file(one.number): pack(one.result.table) for one in case.results}
    files |= {_scan_file(position): pack(scan.rows) for position, scan in enumerate(case.scans)}
    try:
        if folder.exists() or folder.is_symlink():
            raise UserError(f"{folder} already exists, and nothing is overwritten; name another with --to")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix=".export-") as beside:
            draft = Path(beside, "case")
            draft.mkdir(mode=0o700)
            for name, content in files.items():
                (draft / name).parent.mkdir(exist_ok=True)
                (draft / name).write_bytes(content)
            draft.rename(folder)
    except OSError as error:
        raise UserError(f"cannot write {folder}: {error.strerror}; name another folder with --to") from None


def read_exported(folder: Path) -> RecordedIncident:
    def of_this_version(data: Any) -> Any:
        if isinstance(data, dict) and str(data.get("version", VERSION)) != str(VERSION):
            raise UserError(
                f"{folder} is a case of version {data['version']}, "
                f"and this sre-bot reads version {VERSION}; upgrade it"
            )
        return data

    def rows(name: str) -> pa.Table:
        return unpack((folder / name).read_bytes())

    file = load_yaml(folder / CASE_FILE, CaseFile, of_this_version)
    playbooks = tuple(folder.absolute() / path for path in file.playbooks)
    load_playbooks(playbooks)
    try:
        index = _Index.model_validate_json((folder / _INDEX).read_bytes())
        results = [
            Evidence(
                one.number,
                one.query,
                one.purpose,
                one.time,
                Result(rows(_result_file(one.number)), one.report),
            )
            for one in index.results
        ]
        scans = [
            KeptScan(coverage, rows(_scan_file(position))) for position, coverage in enumerate(index.scans)
        ]
    except (OSError, ValidationError, pa.ArrowException):
        raise UserError(
            f"{folder / 'data'} is missing a file, or one is damaged; copy or export it again"
        ) from None
    return RecordedIncident(
        folder.resolve().name,
        file.time,
        file.alerts,
        [frozen_source(shape, scans, file.time) for shape in index.sources],
        file.expected,
        file.question,
        {"services": file.services, "playbooks": playbooks, "access": Access(tables=file.tables)},
        results,
    )


def _result_file(number: int) -> str:
    return f"data/q{number}.arrows"


def _scan_file(position: int) -> str:
    return f"data/scan{position}.arrows"
