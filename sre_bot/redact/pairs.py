"""Secrets that are known by the name in front of them."""

import re

MARKER = "[redacted]"

# A name counts only when it ends in one of these, so `token_count` and `secret_name` stay readable.
SECRET_WORDS = (
    r"pass(?:word|wd|phrase)|[_.-]pass|pwd|secret|token|credentials?|authorization|cookie"
    r"|(?:api|app|application|access|account|secret|private|signing|encryption|master|license|auth|routing"
    r"|integration|subscription)[_.-]?key|session[_-]?id|signature|cv[vc]2?"
)
_SUFFIX = (
    r"(?:[_.-]?(?:\d{1,2}|value|hash|base|b64|data|confirm(?:ation)?|old|new|prod(?:uction)?|staging|dev))?"
)
_NAME = rf"(?:{SECRET_WORDS}){_SUFFIX}"
SECRET_NAME = re.compile(rf"{_NAME}$", re.IGNORECASE)
# These name much else besides, so their value must look random.
VAGUE_WORDS = r"(?:key|pass|sig|auth|jwt)[\\\"']* ?[=:]"

_QUOTE = r"\\?[\"']|`|&quot;|%22"
_VALUE = (
    rf"(?:(?:[bruf]|\[)?(?P<quote>{_QUOTE})(?P<quoted>(?:(?!(?P=quote))(?:\\.|[^\n\\])){{1,4096}})(?P=quote)"
    rf"|(?:{_QUOTE})?(?:(?:bearer|basic|token|api-?key|digest|negotiate|ntlm) )?"
    # A separator ends the value only where another pair or word follows it.
    r"(?P<bare>(?:[^\s\"'&,;\\`]|[&,;](?=[^\s\"'&,;\\])(?![\w.-]{1,40}[=:]))++))"
)
_SIGN = r"[ \t]{0,8}(?::[ ]?(?:str|string)[ ]?=|=>|:=|=(?!=)|:(?!:)\*{0,2}(?= )|:(?!:)|%3D|%3A)[ \t]{0,8}"
PAIR = re.compile(rf"(?P<name>{_NAME})(?:{_QUOTE}|\*{{1,2}})?\]?(?P<sign>{_SIGN}){_VALUE}", re.IGNORECASE)
VAGUE_PAIR = re.compile(
    rf"(?P<lead>(?:(?<![\w.-])(?:pass|sig|auth|jwt)|(?<=[?&])key|(?-i:(?<=[A-Z]_)KEY))(?:{_QUOTE})?{_SIGN}(?:{_QUOTE})?)"
    r"(?-i:(?=[\w+/%-]{0,64}\d)(?=[\w+/%-]{0,64}[a-z])(?=[\w+/%-]{0,64}[A-Z]))[\w+/%=.-]{8,}",
    re.IGNORECASE,
)
# Where no sign stands between the two: an option, a tag, a call, a statement or a sentence.
UNSIGNED = re.compile(
    rf"(?P<lead>{_NAME}(?:>(?=[^<>\n]{{1,512}}</)|[\"'], ?[\"'](?=[^\"'\n]{{0,64}}\d[^\"'\n]{{0,256}}[\"']\))"
    r"| (?:is |was )?(?=[^\s\d]{0,64}\d)(?-i:(?=\S{0,64}[a-z])(?=\S{0,64}[A-Z]))(?=[A-Za-z0-9!#%^*]{8}))"
    r"|password (?:is|was) (?=[a-z]{1,32}\d)"
    r"|(?:setpassword\(|(?-i:PASSWORD |IDENTIFIED BY )|with password )[\"'])"
    r"(?!\[redacted)(?:(?<=[\"'>])[^\"'<\n]+|[^\s\"'<]+)",
    re.IGNORECASE,
)
OPTION = re.compile(
    rf"(?P<lead>--(?:[a-z]{{1,20}}[_-]){{0,4}}(?:{SECRET_WORDS}) +)(?![-$\[])\S+", re.IGNORECASE
)

_NOT_A_VALUE = re.compile(
    r"(?i:null|none|nil|true|false|undefined|str|string|bytes)|\*+|[|>][+-]?"
    r"|\$[{(]?[A-Z_]+[})]?|\$?\{\{?[\w. ]*\}?\}?|%s|[#({\[\]]*|(?:Bearer |Basic )?\{[a-z_.]+\}"
)
_CODE = re.compile(
    r"[A-Za-z_][\w.]*[(\[](?:.*[)\]].*|[A-Za-z_.,=*(\[]*)|(?:self|this|settings|config|process|os)\.[\w.]+"
    r"|await|new|\(\w+:"
)
_COMPLAINT = re.compile(
    r"(?i:the|an?|must|is|not|no|too|cannot|expired|invalid|denied|missing|required|failed|revoked|unauthorized)[.:]?"
    r"|[A-Z][A-Za-z]+(?:Error|Exception|BackOff|:)|[45]\d\d"
)
_EVERYDAY_NAMES = frozenset({"token", "secret", "credential", "credentials", "signature", "cookie"})
_BLOCK = re.compile(
    rf"(?P<indent>[ +-]*)(?:(?P<named>name: [\"']?[\w.-]*?{_NAME}[\"']?)|[\w.-]*?{_NAME}: [|>][+-]?"
    r"|(?P<data>(?:string)?data:))\s*",
    re.IGNORECASE,
)
_LONGEST_HEADING = 200


def hide_pair(match: re.Match[str]) -> str:
    value = match["quoted"] or match["bare"]
    if value.startswith(MARKER[:-1]) or _NOT_A_VALUE.fullmatch(value):
        return match[0]
    if match["bare"] and _is_no_secret(match):
        return match[0]
    start, end = match.span("quoted" if match["quoted"] else "bare")
    return match.string[match.start() : start] + MARKER + match.string[end : match.end()]


def _is_no_secret(match: re.Match[str]) -> bool:
    """Whether a bare value is code, as in `token = issue(user)`, or prose, as in "bad token: expired"."""
    name, sign, value = match["name"].lower(), match["sign"], match["bare"].rstrip("):")
    if _NOT_A_VALUE.fullmatch(value) or _CODE.fullmatch(match["bare"][:256]):
        return True
    if (name == "pwd" and value.startswith("/")) or (name == "_pass" and value.startswith("http")):
        return True
    if sign == ": ":
        standalone = not match.string[max(match.start() - 1, 0) : match.start()].strip()
        is_word = name in _EVERYDAY_NAMES and standalone and value.isalpha() and len(value) < 16
        return is_word or bool(_COMPLAINT.fullmatch(match["bare"]) and not name.startswith("cv"))
    is_variable = re.fullmatch(rf"(?:[a-z_.]*[_.])?{re.escape(name)}", value.lower())
    return bool(is_variable) and (
        sign == " = " or match.string.startswith((")", ","), match.start("bare") + len(value))
    )


def hide_in_yaml(text: str) -> str:
    """Values on a later line than their name: a variable's `value:`, a block, and a Secret's data."""
    lines, is_secret = text.split("\n"), "kind: Secret" in text
    opened: re.Match[str] | None = None
    for at, line in enumerate(lines):
        content = line.lstrip(" +-")
        indent = len(line) - len(content)
        if opened and opened["named"]:
            if content.startswith("value: ") and not _NOT_A_VALUE.fullmatch(content[7:].strip("\"' \r")):
                lines[at] = f"{line[:indent]}value: {MARKER}"
                continue
        elif opened and indent > len(opened["indent"]):
            key = re.match(r"[\w.-]+: ", content) if opened["data"] else None
            lines[at] = line[:indent] + (key[0] if key else "") + MARKER
            continue
        opened = _BLOCK.fullmatch(line) if len(line) < _LONGEST_HEADING else None
        if opened and opened["data"] and not is_secret:
            opened = None
    return "\n".join(lines)
