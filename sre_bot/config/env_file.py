"""Reads and appends to .env. Errors never quote a line, since it may hold a secret."""

import io
import os
import re
from collections.abc import Iterable
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from sre_bot.domain.base import UserError

_NAME = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)
_NEEDS_NO_QUOTES = re.compile(r"[\w@%+=:,./#-]*", re.ASCII)
_CHANNEL_AS_COMMENT = re.compile(r"_CHANNELS\s*=(?!\s*[\"'])(?:(?!\s#\s).)*\s#[\w-]")


def read_env_file(path: Path) -> dict[str, str]:
    """Empty if there is no such file. Of two lines with one name the later wins, as in a shell."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    variables = {}
    for binding in parse_stream(io.StringIO(text)):
        if problem := _problem(binding):
            written, first = binding.original
            line = first + written.removesuffix(written.lstrip()).count("\n")
            raise UserError(f"{path}, line {line}: {problem}")
        if binding.key:
            variables[binding.key] = binding.value or ""
    return variables


def _problem(binding: Binding) -> str | None:
    name, value = binding.key, binding.value
    if "\0" in binding.original.string:
        return "this is not UTF-8 text; save the file as UTF-8"
    if binding.error or (name and (value is None or not _NAME.fullmatch(name))):
        return "write it as NAME=value, and close any quotes"
    if value and value[0] in "“”‘’„" and f"'{value[0]}" not in binding.original.string:
        return f"{name} is in curly quotes; use straight ones"
    if name and _CHANNEL_AS_COMMENT.search(binding.original.string):
        return f'a space and # start a comment; quote the channels, as in {name}="#alerts, #ops"'
    return None


def unquoted(value: str) -> str:
    """The value as .env would give it. `docker run --env-file` and kubectl pass a line's quotes on."""
    if not value.startswith(("'", '"')):
        return value
    first, *others = parse_stream(io.StringIO(f"NAME={value}"))
    return value if others or first.value is None else first.value


def assignment(name: str, value: str) -> str:
    if _NEEDS_NO_QUOTES.fullmatch(value):
        return f"{name}={value}"
    escaped = re.sub(r"[\\']", r"\\\g<0>", value)
    return f"{name}='{escaped}'"


def append_lines(path: Path, lines: Iterable[str]) -> None:
    """Makes the file readable only by its owner before writing to it."""
    try:
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "ab") as file:
            path.chmod(0o600)
            file.write(("\n" * bool(file.tell()) + "".join(f"{line}\n" for line in lines)).encode())
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None
