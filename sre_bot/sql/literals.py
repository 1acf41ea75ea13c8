"""Python values as SQL text."""

from datetime import UTC, datetime


def sql_literal(value: str | int | datetime) -> str:
    if isinstance(value, datetime):
        return f"TIMESTAMPTZ '{value.astimezone(UTC).isoformat()}'"
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return str(value)


def sql_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
