"""Loads a YAML file into a Pydantic model, or says exactly what is wrong with it."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from sre_bot.domain.base import UserError

Model = TypeVar("Model", bound=BaseModel)

MAX_FILE_BYTES = 2_000_000

_SLIPS = {
    "\t": "a tab, so indent it with spaces",
    "\xa0": "a no-break space, so type its spaces again",
    "```": "a Markdown fence, so remove it",
}


class _Loader(yaml.CSafeLoader):
    """Rejects duplicate keys. By default the last would win, and settings would be dropped silently."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"'{key.value}' is given twice", problem_mark=key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def load_yaml(path: Path, model: type[Model], prepare: Callable[[Any], Any] = lambda data: data) -> Model:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UserError(f"{path} is larger than the limit of {MAX_FILE_BYTES:,} bytes")
        data = yaml.load(path.read_bytes(), _Loader)
        return model.model_validate(prepare(data or {}))
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UserError(f"{path}{line}: {error.problem}{_likely_slip(path, error)}") from None
    except yaml.YAMLError:
        raise UserError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except ValidationError as error:
        raise UserError(f"{path}: {explain(error, model)}") from None


def _likely_slip(path: Path, error: yaml.MarkedYAMLError) -> str:
    """A hint about a tab, a no-break space or a Markdown fence near the error, which are easy to miss."""
    lines = path.read_text(encoding="utf-8", errors="replace").split("\n")
    marked = [mark.line for mark in (error.problem_mark, error.context_mark) if mark]
    # YAML may report the error one line late.
    for line in (*marked, *(line - 1 for line in marked if line)):
        for slip, advice in _SLIPS.items():
            if slip in "".join(lines[line : line + 1]):
                return f"; line {line + 1} has {advice}"
    return ""


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    # A misspelt key also makes the right one missing; the misspelling is the cause.
    problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    return _explain_one(problems[0], model)


def _explain_one(problem: ErrorDetails, model: type[BaseModel]) -> str:
    where = ".".join(str(part) for part in problem["loc"]) or "the top level"
    if problem["type"] != "extra_forbidden":
        return f"{where}: {problem['msg'].removeprefix('Value error, ')}"
    *parents, key = problem["loc"]
    known = list(_keys_at(model, parents))
    nearest = get_close_matches(str(key).lower(), known, n=1)
    hint = f"did you mean '{nearest[0]}'?" if nearest else f"the keys here are {', '.join(known)}"
    return f"{where}: unknown key; {hint}"


def _keys_at(annotation: Any, location: list[int | str]) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        if not location:
            yield from fields
        elif field := fields.get(str(location[0])):
            yield from _keys_at(field.annotation, location[1:])
    else:
        # A dict's key and a list's position are steps of the location too.
        inner = location[1:] if get_origin(annotation) in (dict, list, tuple) else location
        for argument in get_args(annotation):
            yield from _keys_at(argument, inner)
