"""What the other domain modules build on."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, get_origin

from pydantic import BaseModel, ConfigDict, model_validator

Clock = Callable[[], datetime]


def utc_now() -> datetime:
    return datetime.now(UTC)


def as_list(value: Any) -> list[Any]:
    """For what may be given as a list or as one bare value."""
    return list(value) if isinstance(value, list | tuple) else [value]


class Frozen(BaseModel):
    """An immutable value that can be stored as JSON."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Section(Frozen):
    """Part of a file that a person wrote, where an unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _as_people_write_it(cls, data: Any) -> Any:
        """Treats an empty key as unset, and a bare string as a list of one."""
        if not isinstance(data, dict):
            return {} if data is None else data
        fields = {field.alias or name: field for name, field in cls.model_fields.items()}
        lists = {name for name, field in fields.items() if get_origin(field.annotation) in (tuple, list)}
        return {
            name: [value] if name in lists and isinstance(value, str) else value
            for name, value in data.items()
            if value is not None or name not in fields
        }


class UserError(Exception):
    """Something the operator can fix. The message is one line that names the fix."""
