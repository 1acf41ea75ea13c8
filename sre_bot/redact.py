"""The one place where secrets and personal data are taken out of text, values and rows."""

from __future__ import annotations

import base64
import hmac
import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

if TYPE_CHECKING:
    import pyarrow as pa

MARKER = "[redacted]"
_PSEUDONYM_PREFIX = "[email:"
# Arrow compiles its pattern on every call, which costs as much as reading this many bytes in Python.
_WORTH_SIFTING = 2000

_SECRET_FILES = (
    *(".env", ".env.*", "*.env", ".envrc", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".htpasswd"),
    *("*.pem", "*.key", "*.p8", "*.p12", "*.pfx", "*.ppk", "*.jks", "*.keystore", "*.kdbx"),
    *("id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", ".git-credentials", ".dockercfg"),
    *("credentials", "credentials.json", "service-account*.json", "kubeconfig", "*.kubeconfig"),
    *("secret.y*ml", "secrets.y*ml", "secrets.json", "*.tfstate", "*.tfstate.*", "*.tfvars"),
)

# A name counts only when it ends in one of these, so `token_count` and `secret_name` stay readable.
_SECRET_WORDS = (
    r"pass(?:word|wd|phrase)|[_.-]pass|pwd|secret|token|credentials?|authorization|cookie"
    r"|(?:api|app|application|access|account|secret|private|signing|encryption|master|license|auth)[_.-]?key"
    r"|secret_key_base|session[_-]?id|signature"
)
_SECRET_NAME = re.compile(rf"(?:{_SECRET_WORDS})$", re.IGNORECASE)
_TOKEN_FORMATS = "|".join(
    (
        r"(?:xox[a-z]|xapp)-[A-Za-z0-9-]{10,}",
        r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}",
        r"gl(?:pat|rt|dt|ptt|cbt)-[\w.-]{16,}|gl(?:sa|c)_[\w+/=]{20,}",
        r"(?:AKIA|ASIA)[A-Z0-9]{16}",
        r"AIza[\w-]{35}|ya29\.[\w.-]{20,}",
        r"sk-(?:ant-|proj-|or-)[\w-]{16,}|sk-[A-Za-z0-9]{20,}",
        r"[sr]k_(?:live|test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9]{20,}",
        r"sntry[su]_[\w+/=]{20,}|lin_api_[A-Za-z0-9]{20,}|ATATT[\w=-]{20,}|ddapp_\w{20,}",
        r"(?:npm|hf|shpat|dop_v1)_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{30,}|hvs\.[\w-]{20,}",
        r"SG\.[\w-]{16,}\.[\w-]{16,}",
        r"eyJ[\w-]{8,}\.eyJ[\w-]{4,}\.[\w-]*",
        r"hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]+",
    )
)
_NOT_A_VALUE = re.compile(
    r"(?i:null|none|nil|true|false|undefined|str|string|bytes)|\*+"
    r"|\$[{(]?[A-Z_]+[})]?|\$?\{\{?[\w. ]*\}?\}?|%s"
)
_EXPRESSION = re.compile(r"[A-Za-z_][A-Za-z_.]*[(\[].*|(?:self|this|settings|config|process|os)\.[\w.]+")
_EVERYDAY_NAMES = frozenset({"token", "secret", "credential", "credentials", "signature", "cookie"})


@dataclass(frozen=True)
class _Rule:
    trigger: str
    """An RE2 pattern that any match contains. It lets Arrow skip clean rows without calling Python."""
    pattern: re.Pattern[str]
    replace: Callable[[re.Match[str]], str] | str = MARKER


def _pair(match: re.Match[str]) -> str:
    value = match["quoted"] or match["bare"]
    if value.startswith(MARKER[:-1]) or _NOT_A_VALUE.fullmatch(value):
        return match[0]
    if match["bare"]:
        # "invalid token: expired" is a sentence, and `token = issue(user)` is code.
        sentence = match["name"].lower() in _EVERYDAY_NAMES and match["sign"] == ": " and value.isalpha()
        standalone = not match.string[max(match.start() - 1, 0) : match.start()].strip()
        if (sentence and standalone and len(value) < 16) or _EXPRESSION.fullmatch(value):
            return match[0]
    start, end = match.span("quoted" if match["quoted"] else "bare")
    return match.string[match.start() : start] + MARKER + match.string[end : match.end()]


def _card(match: re.Match[str]) -> str:
    digits = [int(digit) for digit in match[0] if digit.isdigit()][::-1]
    luhn = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    return MARKER if luhn % 10 == 0 else match[0]


def _key_line(match: re.Match[str]) -> str:
    mixed_case = match[2] not in (match[2].lower(), match[2].upper())
    return match[1] + MARKER if mixed_case and any(map(str.isdigit, match[2])) else match[0]


_RULES = (
    _Rule(
        "PRIVATE KEY",
        re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]+-----|\Z)", re.DOTALL),
    ),
    # Files and logs are read a line at a time, so a key's body can arrive without its header.
    _Rule(
        r"[A-Za-z0-9+/]{64}",
        re.compile(r"^([ \t>-]*)((?:[A-Za-z0-9+/]{64,65}|[A-Za-z0-9+/]{70,71}))(?=\r?$)", re.MULTILINE),
        _key_line,
    ),
    _Rule(_TOKEN_FORMATS, re.compile(rf"(?<![A-Za-z0-9])(?:{_TOKEN_FORMATS})", re.ASCII)),
    _Rule("@", re.compile(r"(://[^\s/:@]{0,256}:)(?!\d+/)[^\s\"']{1,256}@(?=[\w\[])"), rf"\1{MARKER}@"),
    _Rule("@", re.compile(r"(://)[\w-]{20,256}@"), rf"\1{MARKER}@"),
    _Rule(
        r"(?i:bearer|basic) ",
        re.compile(r"\b((?i:bearer|basic) )(?=[A-Za-z-]*[\d=+_]|[a-z]*[A-Z][a-z]*[A-Z])[\w.~+/=-]{12,}"),
        rf"\1{MARKER}",
    ),
    _Rule("(?i:cookie: )", re.compile(r"((?i:cookie): )[\w.-]+=[^\r\n\"']+"), rf"\1{MARKER}"),
    _Rule(
        rf"(?i:{_SECRET_WORDS})",
        re.compile(
            rf"(?P<name>{_SECRET_WORDS})(?:\\?[\"'])?\]?"
            rf"(?P<sign>[ \t]{{0,8}}(?:=>|:=|=(?!=)|:(?!:)|%3D)[ \t]{{0,8}})"
            r"(?:(?P<quote>\\?[\"'])(?P<quoted>(?:(?!(?P=quote))(?:\\.|[^\n\\])){1,4096})(?P=quote)"
            r"|(?:\\?[\"'])?(?:(?:bearer|basic|token) )?(?P<bare>[^\s\"'&,;\\]+))",
            re.IGNORECASE,
        ),
        _pair,
    ),
    _Rule(
        rf"(?i:{_SECRET_WORDS})",
        re.compile(rf"(--[\w-]{{0,40}}(?:{_SECRET_WORDS}) +)(?![-$\[])\S+", re.IGNORECASE),
        rf"\1{MARKER}",
    ),
    _Rule(
        r"[2-6]\d{3}[ -]?\d{4}[ -]?\d\d[ -]?\d\d[ -]?\d\d",
        re.compile(
            r"(?<![\w-])(?<!\d\.)(?:(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d\d([ -]?)\d{4}\1\d{4}\1\d{4}"
            r"|3[4678]\d\d([ -]?)\d{6}\2\d{4,5})(?![\w-]|\.\d)"
        ),
        _card,
    ),
)
# Not addresses: user@host in a URL, git@host, package@1.2.3 and systemd's name@instance.service.
_EMAIL = re.compile(
    r"(?<![\w.+-])(?<!://)(?!git@)([\w.+-]{1,64})(?:@|%40)(?!v?\d+\.\d)"
    r"((?:[A-Za-z0-9-]{1,63}\.){1,8}(?!service\b)[A-Za-z]{2,24})\b(?!\.service\b)"
)


def is_secret_file(path: str) -> bool:
    name = PurePosixPath(path.replace("\\", "/")).name.lower()
    return any(fnmatchcase(name, pattern) for pattern in _SECRET_FILES)


def is_redacted(text: str) -> bool:
    """A vendor knows only the original, so such a value cannot be searched for."""
    return MARKER in text or _PSEUDONYM_PREFIX in text


class Redactor:
    """Redacting twice gives the same text as redacting once."""

    def __init__(
        self, secrets: Iterable[str] = (), patterns: Iterable[re.Pattern[str]] = (), key: str = ""
    ) -> None:
        """`key` makes pseudonyms that nobody can match against a list of addresses without it."""
        self._key = key.encode()
        self._patterns = tuple(patterns)
        spellings = {
            spelling
            for secret in secrets
            for spelling in (secret, quote(secret, safe=""), base64.b64encode(secret.encode()).decode())
        }
        own = "|".join(re.escape(spelling) for spelling in sorted(spellings, key=len, reverse=True))
        self._rules = (
            *([_Rule(own.replace("\\\n", "\\n"), re.compile(own))] if own else []),
            *_RULES,
            _Rule("@|%40", _EMAIL, self._pseudonym),
        )
        self._trigger = "|".join(dict.fromkeys(f"(?:{rule.trigger})" for rule in self._rules))

    def text(self, text: str) -> str:
        for rule in self._rules:
            text = rule.pattern.sub(rule.replace, text)
        for pattern in self._patterns:
            text = pattern.sub(lambda match: match[0] and MARKER, text)
        return text

    def value(self, value: Any) -> Any:
        """Redacts every string in a JSON-like value, and whatever sits under a secret's name."""
        if isinstance(value, str):
            return self._cell(value)
        if isinstance(value, Mapping):
            # Headers and environment variables often come as {"name": ..., "value": ...}.
            label = str(value.get("name", value.get("key", "")))
            return {
                self.value(name): self._named(label if name == "value" else str(name), item)
                for name, item in value.items()
            }
        if isinstance(value, list | tuple):
            if len(value) == 2 and isinstance(value[0], str) and " " not in value[0]:
                return [self._cell(value[0]), self._named(value[0], value[1])]
            return [self.value(item) for item in value]
        if isinstance(value, int) and value >= 10**13 and self.text(str(value)) == MARKER:
            return MARKER
        return value

    def table(self, table: pa.Table) -> pa.Table:
        for index, field in enumerate(table.schema):
            column = table.column(index)
            if (redacted := self._column(field.name, column)) is not column:
                table = table.set_column(index, field, redacted)
        return table

    def _column(self, name: str, column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
        import pyarrow as pa
        import pyarrow.compute as pc

        if pa.types.is_nested(column.type) or pa.types.is_dictionary(column.type):
            return pa.array([self._named(name, item) for item in column.to_pylist()], column.type)
        if column.type not in (pa.string(), pa.large_string()) or len(column) == 0:
            return column
        suspects = column.unique().drop_null()
        if suspects.nbytes > _WORTH_SIFTING and not self._patterns and not _SECRET_NAME.search(name):
            suspects = suspects.filter(pc.match_substring_regex(suspects, self._trigger))
        changed = {text: clean for text in suspects.to_pylist() if (clean := self._named(name, text)) != text}
        if not changed:
            return column
        positions = pc.index_in(column, pa.array(list(changed), column.type))
        return pc.coalesce(pa.array(list(changed.values()), column.type).take(positions), column)

    def _named(self, name: str, value: Any) -> Any:
        if not _SECRET_NAME.search(name) or isinstance(value, bool | Mapping) or value in (None, ""):
            return self.value(value)
        return [MARKER] * len(value) if isinstance(value, list) else MARKER

    def _cell(self, text: str) -> str:
        """JSON is redacted as a value, so that it stays valid and its escapes hide nothing."""
        if text.startswith(('{"', '["', "[{", "[[")):
            with suppress(ValueError, RecursionError):
                parsed = json.loads(text)
                clean = self.value(parsed)
                return text if clean == parsed else json.dumps(clean, ensure_ascii=False)
        return self.text(text)

    def _pseudonym(self, match: re.Match[str]) -> str:
        address = f"{match[1]}@{match[2]}".lower().encode()
        return f"{_PSEUDONYM_PREFIX}{hmac.new(self._key, address, 'sha256').hexdigest()[:12]}]"
