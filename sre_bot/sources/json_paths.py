"""JMESPath, for picking values out of a response."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any, NamedTuple

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature
from pydantic import AfterValidator

from sre_bot.sources.table import SourceError

_PLAIN = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*", re.ASCII)
_TAG_CALL = re.compile(rf"tag\((?P<tags>{_PLAIN.pattern}), '(?P<name>[\w.]+)'\)")
_SIMPLE = r"(?:[A-Za-z_][\w.]*|tag\([\w.]+, '[\w.]+'\))"
_ALTERNATIVES = re.compile(rf"{_SIMPLE}(?: \|\| {_SIMPLE})+", re.ASCII)


def tag(tags: list[str] | None, name: str) -> str | None:
    """The value of the first `name:value` in a list of tags."""
    prefix = f"{name}:"
    for item in tags or ():
        if item.startswith(prefix):
            return item.removeprefix(prefix)
    return None


class _Functions(Functions):
    @signature({"types": ["array", "null"]}, {"types": ["string"]})
    def _func_tag(self, tags: list[str] | None, name: str) -> str | None:
        return tag(tags, name)

    @signature({"types": ["string", "null"]}, {"types": ["string"]})
    def _func_says(self, text: str | None, start: str) -> bool:
        return bool(re.search(rf"\b{re.escape(start)}", text or "", re.IGNORECASE))


_OPTIONS = jmespath.Options(custom_functions=_Functions())


@cache
def picker(path: str) -> Callable[[Any], Any]:
    expression = jmespath.compile(path)
    if call := _TAG_CALL.fullmatch(path):
        tags, name = picker(call["tags"]), call["name"]
        return lambda value: tag(tags(value), name)
    if _ALTERNATIVES.fullmatch(path):
        return partial(_first_given, [picker(one) for one in path.split(" || ")])
    names = path.split(".")

    # Nearly every column is a plain path, and the interpreter is ten times slower at those.
    def walk(value: Any) -> Any:
        for name in names:
            value = value.get(name) if isinstance(value, dict) else None
        return value

    def search(value: Any) -> Any:
        try:
            return expression.search(value, _OPTIONS)
        except JMESPathError as error:
            raise SourceError(f"the path '{path}' does not fit the answer: {str(error)[:200]}") from None

    return walk if _PLAIN.fullmatch(path) else search


def _first_given(pickers: list[Callable[[Any], Any]], value: Any) -> Any:
    """JMESPath's `

    `, for which 0 is truthy.
    """
    for one in pickers:
        if (found := one(value)) is not False and found not in (None, "", [], {}):
            break
    return found


def pick(path: str | None, value: Any) -> Any:
    return picker(path)(value) if path else None


class Missing(NamedTuple):
    present: str
    """What the response has in its place: other keys, or a type."""
    in_list: bool
    """The field belongs to a list's items, where it may just be optional."""


def missing_field(path: str, value: Any) -> Missing | None:
    """The first field of the path that the response lacks.

    Filters, functions and empty parts end the check.
    """
    values, in_list = [value], False
    for step in re.findall(r'\[\*?\]|"[^"]*"|[^.\[]+|\[', path):
        if step in ("[]", "[*]"):
            values, in_list = [item for each in values if isinstance(each, list) for item in each], True
        elif "||" in path or not (step.isidentifier() or step.startswith('"')):
            return None
        else:
            name, filled = step.strip('"'), list(filter(None, values))
            values = [each[name] for each in filled if isinstance(each, dict) and name in each]
            if filled and not values:
                first = filled[0]
                return Missing(
                    ", ".join(first) if isinstance(first, dict) else f"a {type(first).__name__}", in_list
                )
    return None


def _valid(path: str) -> str:
    try:
        picker(path)
    except JMESPathError:
        raise ValueError(f"'{path}' is not a JMESPath such as user.name or items[0].\"x-id\"") from None
    return path


JsonPath = Annotated[str, AfterValidator(_valid)]
