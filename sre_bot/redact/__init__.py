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

from sre_bot.redact.by_context import BY_CONTEXT, is_secret_setting
from sre_bot.redact.formats import FORMATS, PRIVATE_KEY
from sre_bot.redact.looks import Suspicion
from sre_bot.redact.names import holds_secret, nested_threshold, threshold_for
from sre_bot.redact.pairs import NAMED
from sre_bot.redact.personal import EMAIL, EMAIL_CUE, ID_NAME, PERSONAL
from sre_bot.redact.positions import POSITIONS
from sre_bot.redact.spans import MARKER as MARKER
from sre_bot.redact.spans import Rule, hidden, matching
from sre_bot.redact.yaml_lines import YAML

if TYPE_CHECKING:
    import pyarrow as pa

_PSEUDONYM_PREFIX = "[email:"
# Arrow recompiles its pattern on every call, so Python is faster on a column smaller than this.
_ARROW_FILTER_FROM_BYTES = 12_000
_LONGEST_CACHED_TEXT = 700
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_RULES = (*FORMATS, *POSITIONS, *PERSONAL, BY_CONTEXT, NAMED, YAML)
_LABEL_FIELD = re.compile(r"(?i)(?:parameter|header|option|env)?_?(?:name|key|path|field|setting|property)")
_VALUE_FIELD = re.compile(r"(?i)(?:parameter|header|option|env|string|rejected|old|new|default)?_?value")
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
    """Whether part of the text was hidden. Vendors hold the original, so a search for it finds nothing."""
    return MARKER in text or _PSEUDONYM_PREFIX in text


def redact_file(text: str) -> str:
    """Hides secrets that span lines or are named on another line, before a file is split into rows."""
    return hidden(text, [span for rule in (PRIVATE_KEY, BY_CONTEXT, NAMED, YAML) for span in rule.find(text)])


class Redactor:
    """Redacting twice gives the same text as redacting once."""

    def __init__(
        self, secrets: Iterable[str] = (), patterns: Iterable[re.Pattern[str]] = (), key: str = ""
    ) -> None:
        """`key` keys the hash of e-mail addresses, so that nobody can match it against a list of them."""
        self._key = key.encode()
        self._patterns = tuple(patterns)
        spellings = sorted({spelling for secret in secrets for spelling in _spellings(secret)}, key=len)
        own = "|".join(map(re.escape, reversed(spellings))).replace("\\\n", "\\n")
        rules = (Rule(own, matching(own), quick=True), *_RULES) if own else _RULES
        self._quick = [rule.find for rule in rules if rule.quick]
        self._cued = [(re.compile(rule.cue).search, rule.find) for rule in rules if not rule.quick]
        self._has_address = re.compile(EMAIL_CUE).search
        self._cue = "(?i)" + "|".join([*(rule.cue for rule in rules), EMAIL_CUE, r"\x1b"])
        self._name = lru_cache(4096)(self.value)
        self._short_text = lru_cache(4096)(self._text)

    def text(self, text: str) -> str:
        # Short texts, such as names, links and queries, repeat often.
        return self._short_text(text) if len(text) <= _LONGEST_CACHED_TEXT else self._text(text)

    def _text(self, text: str) -> str:
        # A logger's colours can stand between a name and its value.
        clean = plain = _COLOUR.sub("", text) if "\x1b" in text else text
        lower = plain.lower()
        finders = self._quick + [find for has_cue, find in self._cued if has_cue(lower)]
        if spans := [span for find in finders for span in find(plain)]:
            clean = hidden(plain, spans)
        if self._has_address(clean):
            clean = EMAIL.sub(self._pseudonym, clean)
        for pattern in self._patterns:
            clean = pattern.sub(lambda match: match[0] and MARKER, clean)
        return text if clean == plain else clean

    def value(self, value: Any) -> Any:
        """Redacts every string in a JSON-like value, and whatever sits under a secret's name."""
        return self._value(value, None)

    def table(self, table: pa.Table, subject: str = "") -> pa.Table:
        """A column of numbers that holds a secret becomes text, so that the marker shows.

        `subject` is what a column named `value` holds, such as the tag whose values were asked for.
        """
        for index, field in enumerate(table.schema):
            column = table.column(index)
            redacted = self._column(subject if field.name == "value" else field.name, column)
            if redacted is not column:
                table = table.set_column(index, field.name, redacted)
        return table

    def _column(self, name: str, column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
        import pyarrow as pa
        import pyarrow.compute as pc

        kind, threshold = column.type, threshold_for(name)
        if (
            pa.types.is_nested(kind)
            or pa.types.is_dictionary(kind)
            or kind in (pa.binary(), pa.string_view())
        ):
            items = [self._field(name, item, threshold) for item in column.to_pylist()]
            try:
                return pa.array(items, kind)
            except pa.ArrowException:
                return pa.array([item and json.dumps(item, default=str) for item in items], pa.string())
        if pa.types.is_integer(kind) and (threshold is Suspicion.NUMBER or _CARD_NAME.search(name)):
            digits = column.cast(pa.string())
            redacted = self._column(name, digits)
            return column if redacted is digits else redacted
        if kind not in (pa.string(), pa.large_string()) or len(column) == 0:
            return column
        suspects = column.unique() if len(column) > 1 else column
        is_large = suspects.get_total_buffer_size() > _ARROW_FILTER_FROM_BYTES
        if is_large and not self._patterns and threshold is None:
            suspects = suspects.filter(pc.match_substring_regex(suspects, self._cue))
        texts = filter(None, suspects.to_pylist())
        changed = {text: clean for text in texts if (clean := self._field(name, text, threshold)) != text}
        if not changed:
            return column
        positions = pc.index_in(column, pa.array(list(changed), kind))
        return pc.coalesce(pa.array(list(changed.values()), kind).take(positions), column)

    def _field(self, name: str, value: Any, threshold: Suspicion | None) -> Any:
        is_id = threshold is None and isinstance(value, str | int) and str(value).isdecimal()
        return value if is_id and ID_NAME.search(name[-20:]) else self._value(value, threshold)

    def _value(self, value: Any, threshold: Suspicion | None) -> Any:
        """`threshold` comes from the names of the enclosing fields; see `threshold_for`."""
        if isinstance(value, str):
            if threshold is Suspicion.HARMLESS or holds_secret(threshold, value):
                return value and MARKER
            return self._cell(value)
        if isinstance(value, bytes):
            return self._value(value.decode("latin-1"), threshold).encode("latin-1", errors="replace")
        if isinstance(value, Mapping):
            return self._mapping(value, threshold)
        if isinstance(value, list | tuple):
            if threshold is None and len(value) == 2 and isinstance(value[0], str) and " " not in value[0]:
                named = self._field(value[0], value[1], threshold_for(value[0]))
                return [self._cell(value[0]), named]
            return [self._value(item, threshold) for item in value]
        if type(value) is int:
            is_password = threshold is not None and threshold <= Suspicion.NUMBER
            return MARKER if is_password or (value >= 10**13 and self.text(str(value)) == MARKER) else value
        return value

    def _mapping(self, fields: Mapping[Any, Any], threshold: Suspicion | None) -> dict[Any, Any]:
        clean = {}
        for key, item in fields.items():
            name = str(key)
            # Headers and environment variables often come as {"name": ..., "value": ...}.
            if _VALUE_FIELD.fullmatch(name):
                labels = (label for field, label in fields.items() if _LABEL_FIELD.fullmatch(str(field)))
                name = next((label for label in map(str, labels) if threshold_for(label)), name)
            is_data = key in ("data", "stringData") and fields.get("kind") == "Secret"
            is_data = is_data or (key == "Value" and fields.get("Type") == "SecureString")
            is_data = is_data or (isinstance(item, str) and is_secret_setting(name, item))
            hides_all = is_data or threshold is Suspicion.HARMLESS
            own = Suspicion.HARMLESS if hides_all else nested_threshold(threshold, name)
            clean[self._name(key)] = self._field(name, item, own)
        return clean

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


def _spellings(secret: str) -> tuple[str, ...]:
    encoded = base64.b64encode(secret.encode()).decode()
    return secret, quote(secret, safe=""), secret.replace("/", "\\/"), encoded
