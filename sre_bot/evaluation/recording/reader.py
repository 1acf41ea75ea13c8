"""Reads a recorded incident for `triage --case` and `eval`: an exported case, or Parquet files."""

from pathlib import Path

from sre_bot.domain.base import UserError
from sre_bot.evaluation.recording.case_folder import CASE_FILE, read_exported
from sre_bot.evaluation.recording.incident import RecordedIncident
from sre_bot.evaluation.recording.parquet import INPUTS_FILE, read_parquet_case

_READERS = {CASE_FILE: read_exported, INPUTS_FILE: read_parquet_case}
RECORDING_FILES = tuple(_READERS)


def is_recording(folder: Path) -> bool:
    return any((folder / name).is_file() for name in _READERS)


def read_recording(folder: Path) -> RecordedIncident:
    for name, read in _READERS.items():
        if (folder / name).is_file():
            return read(folder)
    problem = f"has no {INPUTS_FILE} or {CASE_FILE}" if folder.is_dir() else "is not a folder"
    raise UserError(
        f"{folder} {problem}; give a folder that holds {INPUTS_FILE} and metrics.parquet, "
        "or one made by `sre-bot export`"
    )
