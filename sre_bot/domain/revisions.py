"""Tells the id of a git commit from a version, a tag or a branch, and a migration from other files."""

import re

_HEX = re.compile(r"[0-9a-f]{7,64}")
_FULL_LENGTHS = (40, 64)
_MIGRATION = re.compile(r"(?i)(^|/)(migrations?|migrate|alembic|flyway|liquibase|db/changelog)/|\.sql$")


def may_be_sha(text: str) -> bool:
    """Whether it is worth looking up as a commit. About one short SHA in thirty is all digits."""
    return bool(_HEX.fullmatch(text))


def is_sha(text: str) -> bool:
    """Whether to call it a commit. A short run of digits is more often a date or a build number."""
    return may_be_sha(text) and (not text.isdecimal() or len(text) in _FULL_LENGTHS)


def is_full_sha(text: str | None) -> bool:
    """A full SHA is immutable, so what is read at one can be cached."""
    return text is not None and len(text) in _FULL_LENGTHS and may_be_sha(text)


def is_migration(path: str) -> bool:
    return bool(_MIGRATION.search(path))
