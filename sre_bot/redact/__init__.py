"""The one place where secrets and personal data are taken out of text, values and rows."""

from __future__ import annotations

import base64
import hmac
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from sre_bot.redact.pairs import MARKER as MARKER
from sre_bot.redact.pairs import SECRET_NAME
from sre_bot.redact.rules import EMAIL, RULES, SPANNING_LINES, TRACE_NAME, Rule, rule

if TYPE_CHECKING:
    import pyarrow as pa

_PSEUDONYM_PREFIX = "[email:"
# Arrow compiles its pattern on every call, which costs as much as reading this many bytes in Python.
_WORTH_SIFTING = 12_000
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_DESCRIBES = re.compile(r"(?i)name|type|kind|mode|path|items|optional|expir|scope|id$")
_CARD_NAME = re.compile(r"(?i)(?:^|[_.-])(?:card|pan|cc)(?:[_.-]?(?:number|num|no))?$")

_SECRET_FILES = (
    *(".env", ".env.*", "*.env", ".envrc", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".htpasswd"),
    *("*.pem", "*.key", "*.p8", "*.p12", "*.pfx", "*.ppk", "*.jks", "*.keystore", "*.kdbx"),
    *("id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", ".git-credentials", ".dockercfg"),
    *("credentials", "credentials.json", "service-account*.json", "kubeconfig", "*.kubeconfig"),
    *("secret.y*ml", "secrets.y*ml", "secrets.json", "*.tfstate", "*.tfstate.*", "*.tfvars"),
)


def is_secret_file(path: str) -> bool:
    name = PurePosixPath(path.replace("\\", "/")).name.lower()
    return any(fnmatchcase(name, pattern) for pattern in _SECRET_FILES)


def is_redacted(text: str) -> bool:
    """A vendor knows only the original, so such a value cannot be searched for."""
    return MARKER in text or _PSEUDONYM_PREFIX in text


def redact_file(text: str) -> str:
    """Hides what only shows as a secret beside its neighbouring lines, before a file is split into rows."""
    for rules in SPANNING_LINES.values():
        for apply in rules:
            text = apply(text)
    return text


class Redactor:
    """Redacting twice gives the same text as redacting once."""

    def __init__(
        self, secrets: Iterable[str] = (), patterns: Iterable[re.Pattern[str]] = (), key: str = ""
    ) -> None:
        """`key` makes pseudonyms that nobody can match against a list of addresses without it."""
        self._key = key.encode()
        self._patterns = tuple(patterns)
        spellings = sorted({spelling for secret in secrets for spelling in _spellings(secret)}, key=len)
        own = "|".join(map(re.escape, reversed(spellings))).replace("\\\n", "\\n")
        rules: dict[str, tuple[Rule, ...]] = {own.lower(): (rule(own),)} if own else {}
        rules |= RULES | {r"@|%40|\\u0040": (rule(EMAIL, self._pseudonym),)}
        self._rules = [(re.compile(trigger).search, group) for trigger, group in rules.items()]
        self._trigger = "(?i)" + "|".join([*rules, r"\x1b"])
        self._name = lru_cache(4096)(self.value)

    def text(self, text: str) -> str:
        # A logger's colours can stand between a name and its value.
        clean = plain = _COLOUR.sub("", text)
        lower = plain.lower()
        for is_suspect, rules in self._rules:
            for apply in rules if is_suspect(lower) else ():
                clean = apply(clean)
        for pattern in self._patterns:
            clean = pattern.sub(lambda match: match[0] and MARKER, clean)
        return text if clean == plain else clean

    def value(self, value: Any) -> Any:
        """Redacts every string in a JSON-like value, and whatever sits under a secret's name."""
        if isinstance(value, str):
            return self._cell(value)
        if isinstance(value, bytes):
            return self._cell(value.decode("latin-1")).encode("latin-1", errors="replace")
        if isinstance(value, Mapping):
            # Headers and environment variables often come as {"name": ..., "value": ...}.
            label = str(value.get("name", value.get("key", "")))
            return {
                self._name(name): self._named(label if name == "value" else str(name), item)
                for name, item in value.items()
            }
        if isinstance(value, list | tuple):
            if len(value) == 2 and isinstance(value[0], str) and " " not in value[0]:
                return [self._cell(value[0]), self._named(value[0], value[1])]
            return [self.value(item) for item in value]
        if isinstance(value, int) and value >= 10**13 and self.text(str(value)) == MARKER:
            return MARKER
        return value

    def table(self, table: pa.Table, subject: str = "") -> pa.Table:
        """`subject` is what a column named `value` holds, such as the tag whose values were asked for."""
        for index, field in enumerate(table.schema):
            column = table.column(index)
            redacted = self._column(subject if field.name == "value" else field.name, column)
            if redacted is not column:
                table = table.set_column(index, field.with_nullable(True), redacted)
        return table

    def _column(self, name: str, column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
        import pyarrow as pa
        import pyarrow.compute as pc

        kind, is_secret = column.type, _holds_secrets(name)
        if (
            pa.types.is_nested(kind)
            or pa.types.is_dictionary(kind)
            or kind in (pa.binary(), pa.string_view())
        ):
            items = column.to_pylist()
            return pa.array([self._named(name, item) for item in items], kind)
        if pa.types.is_integer(kind) and (is_secret or _CARD_NAME.search(name)):
            return pa.nulls(len(column), kind)
        if kind not in (pa.string(), pa.large_string()) or len(column) == 0:
            return column
        suspects = column.unique().drop_null()
        if suspects.nbytes > _WORTH_SIFTING and not self._patterns and not is_secret:
            suspects = suspects.filter(pc.match_substring_regex(suspects, self._trigger))
        changed = {text: clean for text in suspects.to_pylist() if (clean := self._named(name, text)) != text}
        if not changed:
            return column
        positions = pc.index_in(column, pa.array(list(changed), kind))
        return pc.coalesce(pa.array(list(changed.values()), kind).take(positions), column)

    def _named(self, name: str, value: Any) -> Any:
        if not _holds_secrets(name) or isinstance(value, bool) or value in (None, ""):
            is_trace = isinstance(value, str | int) and str(value).isdecimal() and TRACE_NAME.search(name)
            return value if is_trace else self.value(value)
        if isinstance(value, Mapping):
            # A mounted Secret or a credential is described by names, which are evidence.
            return {
                self._name(key): self._named(str(key) if _DESCRIBES.search(str(key)) else name, item)
                for key, item in value.items()
            }
        return [self._named(name, item) for item in value] if isinstance(value, list) else MARKER

    def _cell(self, text: str) -> str:
        """JSON is redacted as a value, so that it stays valid and its escapes hide nothing."""
        if text.startswith(('{"', '["', "[{", "[[")):
            with suppress(ValueError, RecursionError):
                parsed = json.loads(text)
                clean = self.value(parsed)
                return text if clean == parsed else json.dumps(clean, ensure_ascii=False)
        return self.text(text)

    def _pseudonym(self, match: re.Match[str]) -> str:
        address = f"{match[2]}@{match[3]}".lower().encode(errors="replace")
        return f"{match[1]}{_PSEUDONYM_PREFIX}{hmac.digest(self._key, address, 'sha256').hex()[:12]}]"


@lru_cache(4096)
def _holds_secrets(name: str) -> bool:
    return bool(SECRET_NAME.search(name[-64:]))


def _spellings(secret: str) -> tuple[str, ...]:
    return (
        secret,
        quote(secret, safe=""),
        secret.replace("/", "\\/"),
        base64.b64encode(secret.encode()).decode(),
    )
