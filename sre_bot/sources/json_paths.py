"""JMESPath, for picking values out of a response."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any, NamedTuple

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature
from jmespath.visitor import TreeInterpreter
from pydantic import AfterValidator

from sre_bot.sources.table import SourceError

Picker = Callable[[Any], Any]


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


_INTERPRETER = TreeInterpreter(jmespath.Options(custom_functions=_Functions()))


@cache
def picker(path: str) -> Picker:
    def interpret(node: Any, value: Any) -> Any:
        try:
            return _INTERPRETER.visit(node, value)
        except JMESPathError as error:
            raise SourceError(f"the path '{path}' does not fit the answer: {str(error)[:200]}") from None

    def compiled(node: Any) -> Picker:
        """Nearly every column is made of these few forms, and JMESPath's interpreter is ten times slower."""
        match node["type"], node.get("value"), node["children"]:
            case "field", name, _:
                return lambda value: value.get(name) if isinstance(value, dict) else None
            case "index", 0, _:
                return lambda value: value[0] if isinstance(value, list) and value else None
            case "subexpression" | "index_expression", _, steps:
                return partial(_in_turn, [compiled(step) for step in steps])
            case "or_expression", _, [first, second]:
                return partial(_first_given, compiled(first), compiled(second))
            case "function_expression", "tag", [tags, {"type": "literal", "value": str(name)}]:
                return partial(_tag_in, compiled(tags), name, partial(interpret, node))
        return partial(interpret, node)

    return compiled(jmespath.compile(path).parsed)


def _in_turn(steps: list[Picker], value: Any) -> Any:
    for step in steps:
        value = step(value)
    return value


def _first_given(first: Picker, second: Picker, value: Any) -> Any:
    """JMESPath's `||`, for which 0 is truthy."""
    found = first(value)
    return second(value) if found is False or found in (None, "", [], {}) else found


def _tag_in(tags: Picker, name: str, interpreted: Picker, value: Any) -> Any:
    """Anything but a list is left to the interpreter, which says what is wrong with it."""
    found = tags(value)
    return tag(found, name) if isinstance(found, list) else interpreted(value)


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
