"""Reads a database migration: which of its lines ran, and whether the previous code still works after it."""

import re
from collections.abc import Iterable, Iterator

_UNDO_FILE = re.compile(r"(?i)(^|[/._-])(down|undo|rollback)\.\w+$|(^|/)U\d[\w.]*__[^/]*$")
_UNDO_BEGINS = re.compile(
    r"(?i)\b(def|function|void|async|fun) (self\.)?down(grade)?\b|\b(exports|dir)\.down\b|^\W*down ?[:(=]"
    r"|--\W*(goose |migrate\W*)down\b|^\W*rollback[>:]"
)
_UNDO_ENDS = re.compile(
    r"(?i)\b(def|function|void|async|fun) (self\.)?up(grade)?\b|\b(exports|dir)\.up\b"
    r"|^\W*(up ?[:(=]|changeset\b)"
)
_UNDO_LINE = re.compile(r"\breverse_(sql|code) ?=")
_KEEPS_THE_DATA = (
    "index|key|constraint|foreign|primary|check|default|not|trigger|view|function|policy|partition"
)
_DESTROYS = re.compile(
    r"(?i)\bdrop[ _]?(column|table)\b|\brename\w*\b|\bremove_?(column|field)|\bDeleteModel\b"
    r"|\balter column \S+ (set data )?type\b|\bset not null\b|\btruncate\b"
    # In an ALTER TABLE, the word COLUMN may be left out.
    rf"|(\balter table\b.*|^)\bdrop (?!({_KEEPS_THE_DATA})\b)[`\"\w]"
)


def lines_that_ran(path: str, patch: Iterable[str]) -> Iterator[str]:
    """Leaves out the migration's "down" part, which a deploy does not run."""
    if _UNDO_FILE.search(path):
        return
    is_undo = False
    for line in patch:
        is_undo = bool(_UNDO_BEGINS.search(line)) or (is_undo and not _UNDO_ENDS.search(line))
        if not (is_undo or _UNDO_LINE.search(line)):
            yield line


def is_destructive(statement: str) -> bool:
    """Whether the statement leaves a schema that the previous version cannot use."""
    return bool(_DESTROYS.search(statement))
