"""What secrets and personal data look like in text."""

import re
from collections.abc import Callable
from functools import partial

from sre_bot.redact import pairs
from sre_bot.redact.pairs import MARKER

Rule = Callable[[str], str]

_TOKEN_FORMATS = "|".join(
    (
        r"xox[a-z]-[A-Za-z0-9-]{10,}|xapp-[A-Za-z0-9-]{10,}",
        r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}",
        r"gl(?:pat|rt|dt|ptt|cbt)-[\w.-]{16,}|gl(?:sa|c)_[\w+/=]{20,}",
        r"A[KS]IA[A-Z0-9]{16}\b",
        r"AIza[\w-]{35}|ya29\.[\w.-]{20,}",
        r"sk-(?:ant-|proj-|or-)[\w-]{16,}|sk-[A-Za-z0-9]{20,}",
        r"sk_(?:live|test)_[A-Za-z0-9]{10,}|rk_(?:live|test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9]{20,}",
        r"sntry[su]_[\w+/=]{20,}|lin_api_[A-Za-z0-9]{20,}|ATATT[\w=-]{20,}|ddapp_\w{20,}",
        r"npm_[A-Za-z0-9]{30,}|hf_[A-Za-z0-9]{30,}|shpat_[A-Za-z0-9]{30,}|dop_v1_[A-Za-z0-9]{30,}",
        r"pypi-AgE[\w-]{30,}|hvs\.[\w-]{20,}|SG\.[\w-]{16,64}\.[\w-]{16,}",
        r"eyJ[\w-]{12,}(?:\.[\w-]+){0,4}",  # JSON in base64: a JWT, or a registry's login.
        r"hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]+|discord\.com/api/webhooks/[\w/-]+",
        r"LS0tLS1CRUdJTi[\w+/=]{16,}",  # "-----BEGIN" in base64, as Kubernetes keeps keys.
    )
)
# A word also begins after an escaped line break or an encoded character.
_WORD_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{2}))"
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,9}-----.*?(?:-----END [A-Z ]+-----|\Z)", re.S
)
_CARD = (
    r"(?<![A-Za-z\d])(?<![\dA-Fa-f]{4}[_-])(?<!\d\.)"
    r"(?:(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d\d([ .-]?)\d{4}\1\d{4}\1\d{4}|3[4678]\d\d([ -]?)\d{6}\2\d{4,5})"
    r"(?![\w-]|\.\d)"
)
TRACE_NAME = re.compile(r"(?i:trace|span|parent)[_.-]?(?i:id)\W{0,4}$")
# Not addresses: user@host in a URL, git@host, package@1.2.3, a decorator in a diff, logo@2x.png,
# systemd's name@instance.service, a login at an internal host and a service account.
EMAIL = re.compile(
    r"(?:(?<![\w.+\\-])|(?<=\\[nrt]))(?<!://)(?!git@)([+.-]{0,3})(\w[\w.+-]{0,63})(?:@|%40|\\u0040)(?!v?\d+\.\d)"
    r"((?:[\w-]{1,63}\.){1,8}[A-Za-z]{2,24})\b(?<!\.service)(?<!\.internal)(?<!\.gserviceaccount\.com)"
    r"(?<!x\.png)(?!\.[A-Za-z])"
)


def rule(pattern: str | re.Pattern[str], replace: Callable[[re.Match[str]], str] | str = MARKER) -> Rule:
    return partial(re.compile(pattern).sub, replace)


def _card(match: re.Match[str]) -> str:
    digits = [int(digit) for digit in match[0] if digit.isdigit()][::-1]
    luhn = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    is_trace = TRACE_NAME.search(match.string, max(match.start() - 16, 0), match.start())
    return MARKER if luhn % 10 == 0 and not is_trace else match[0]


def _key_line(match: re.Match[str]) -> str:
    body = match[0]
    is_random = body not in (body.lower(), body.upper()) and any(map(str.isdigit, body))
    return MARKER if is_random and not re.search("[a-z/]{16}", body) else body


_THEN_A_SIGN = r"[\w\\\"'`&%;*\]. \t-]{0,24}(?:[=:]|%3)"
_THEN_A_VALUE = r"[\w.-]{0,13}(?:[>(\"']| '| (?:is |was )?[^\s\d]*\d)"
_AFTER_LEAD = rf"\g<lead>{MARKER}"

SPANNING_LINES: dict[str, tuple[Rule, ...]] = {
    "private key": (rule(_PRIVATE_KEY, lambda match: MARKER + f"\n{MARKER}" * match[0].count("\n")),),
    r"value: |: [|>]|kind: secret": (pairs.hide_in_yaml,),
}
"""These keep the number of lines."""

RULES: dict[str, tuple[Rule, ...]] = {
    **SPANNING_LINES,
    # Logs come a line at a time, so a key's body can arrive without its header.
    r"(?:^|[\s>-])[a-z0-9+/]{64}": (
        rule(r"(?m)(?<![^\s>-])(?:[A-Za-z0-9+/]{64,65}|[A-Za-z0-9+/]{70,71})(?=\r?$)", _key_line),
    ),
    _TOKEN_FORMATS.lower(): (rule(f"(?a){_WORD_START}(?:{_TOKEN_FORMATS})"),),
    "@": (
        rule(
            r"(?P<lead>://[^\s/:@]{0,256}:)(?!\d{2,5}[/?][^@\s]{0,256}[/=?&]|\d{2,5}/@)[^\s\"']{1,256}@(?=[\w\[])",
            _AFTER_LEAD + "@",
        ),
        rule(r"(?P<lead>://)[\w-]{20,256}@", _AFTER_LEAD + "@"),
    ),
    r"@tcp\(": (rule(r"(?P<lead>\w:)[^\s:\"']{1,256}(?=@tcp\()", _AFTER_LEAD),),
    r"curl |mysql|mariadb": (
        rule(r"(?P<lead> (?:-u|--user) ?[\"']?[^\s:]{1,64}:)(?!\$)[^\s\"']+", _AFTER_LEAD),
        rule(r"(?P<lead>\b(?:mysql|mariadb)\w* (?:\S{1,64} ){0,8}?-p)(?!\$)\S+", _AFTER_LEAD),
    ),
    "bearer |basic ": (
        rule(
            r"\b(?P<lead>(?i:bearer|basic) )(?=[A-Za-z_-]*[\d=+]|[a-z]*[A-Z][a-z]*[A-Z])[\w.~+/=-]{12,}",
            _AFTER_LEAD,
        ),
    ),
    "cookie: ": (rule(r"(?P<lead>(?i:cookie): )[\w.-]+=[^\r\n\"']+", _AFTER_LEAD),),
    rf"(?:{pairs.SECRET_WORDS})(?:{_THEN_A_SIGN}|{_THEN_A_VALUE})|identified by": (
        rule(pairs.PAIR, pairs.hide_pair),
        rule(pairs.UNSIGNED, _AFTER_LEAD),
    ),
    "--[a-z]": (rule(pairs.OPTION, _AFTER_LEAD),),
    pairs.VAGUE_WORDS: (rule(pairs.VAGUE_PAIR, _AFTER_LEAD),),
    r"[2-6]\d{3}[ .-]?\d{4}[ .-]?\d\d[ .-]?\d\d[ .-]?\d\d": (rule(_CARD, _card),),
}
"""Under a pattern that the text, in lower case, must hold for them to be worth trying.

Arrow looks for these patterns too, to pass clean rows without calling Python, so they must be valid in RE2.
"""
