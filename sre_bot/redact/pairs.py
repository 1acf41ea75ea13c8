"""Secrets that are known by a name near them: in a pair, an option, a tag, a call or a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sre_bot.redact import words
from sre_bot.redact.looks import Suspicion, look_of
from sre_bot.redact.names import LONGEST_NAME, STEMS, describes, holds_secret, threshold_for
from sre_bot.redact.spans import MARKER, Rule, Span, lowered
from sre_bot.redact.values import QUOTE, Value, value_at

_STEM = re.compile(rf"(?:{STEMS})(?:(?<==)|[\w.-]{{0,{LONGEST_NAME}}}(?<![.-]))", re.ASCII)
_NAME_BACKWARDS = re.compile(r"(?:(?![nrt]\\|[\da-f]{2}%)[\w.-])*", re.ASCII)
_WORD_BEFORE = re.compile(r"([a-z]+)[ /]$")

_LINK = re.compile(
    rf"(?:{QUOTE}|\*{{1,2}})?(?:\]|%5[Dd])?(?: \d)?[ \t]{{0,40}}"
    # A declaration may have a type before its `=`, as in `password: str = …`.
    r"(?P<sign>: ?(?:str|string|String) ?=|(?:: [&\w\[\].?<>]{1,30}|\[\d*\]|(?:As )?[sS]tring) =(?= )"
    r"|:(?:protected|private)\] =>|\)=\(|(?:->|<-)(?= )|(?:===?|to)(?= [\"'])|=>|[:?]=|=(?![=~])"
    r"|:(?!:|\?[\w ]*\})(?:\*{1,2}(?= )|-(?=[\w\[]))?|%3[ADad]|\|\||\?\?|\||,(?=<<)|;(?=s:\d))"
    r"(?P<gap>[ \t]{0,40})"
    rf"|(?P<argument>(?:{QUOTE})(?:, ?|\) (?:or|\|\||\{{) | )(?=[bruf]?(?:{QUOTE}))|\((?={QUOTE}))"
    r"|(?P<tag>[\"']?(?: [^<>\n]{0,200})?>"
    r"(?:<!\[CDATA\[(?P<data>.{0,4096}?)\]\]>|(?P<body>[^<>\n]{1,4096}))</)"
    r"|[ \t]"
)
_VERBS = [
    re.compile(rf"(?: [\w@.'-]{{1,40}}){{0,4}}?{verb} ")
    for verb in (
        " (?:is|was|are|to|as|be)(?: now| still)?:?",
        " (?:changed|rotated|updated) from",
        r" from \S{1,80} to",
        " ?:",
        r" for \S{1,40} =",
    )
]
_SCHEME = re.compile(
    r"(?i:bearer|basic|token|digest|negotiate|ntlm|api-?key|\w*key|ssws|splunk|bot) (?=\S)"
    r"|[A-Z][A-Za-z-]{2,20} (?=[\w.+/-]{24}|\[redacted)"
)
_COOKIES = re.compile(r"[\w.-]{1,80}=[^\s\"';\\]*(?:; ?[\w.-]{1,80}=[^\s\"';\\]*)*")
_CODE = re.compile(
    r"[A-Za-z_][\w.:]*[(\[](?:.*[)\]].*|[A-Za-z_.,=*(\[]*)|@?[A-Za-z_][\w.]*\(\w+=.*|[A-Z][a-z]+<[A-Za-z<>]+>"
    r"|await|new|\(\w+:|!(?:[A-Z][a-z]+|vault|secret)"
    r"|\$?(?:self|this|settings|config|cfg|process|os|env|var|local|data|req|request|args)(?:\.|->)[\w.]+"
)
_LINE_START = re.compile(r"(?:^|\n)[ \t+>-]*(?:export |ENV |ARG )?$")
_OPTION = re.compile(r"(?:^|[\s\"'\[])-$")
_MORE_WORDS = re.compile(r"(?: [^\W\d_][\w'-]{0,40}){1,12}")
_LINE_END = re.compile(r"[ \t]*(?:$|[\r\n]|#)")
_CLAUSE_END = re.compile(
    r"$|[\r\n.,;!?)]| [-–—(]| (?:and|but|so|if|for|on|in|now|by the|btw|can|please|at|last|\w+day)\b"
)
_NEXT_ITEM = re.compile(rf", ?(?={QUOTE})")
_USER = re.compile(r"[\w.@-]{1,40}(?: ?/ ?|:)(?=\S)")
_USER_FIELD = re.compile(r"(?i)\b(?:user(?:name)?|login)(?:[=:] ?| is | )\S+(?: and)? $")
_OTHER_FIELD = re.compile(r"[\w.-]+=[^=]|[\w.+-]+@[\w-]+\.|[(\[{]")
_SETTING = re.compile(r"(?i)\b(?:(?:re)?set|chang|rotat|updat|us[ei])")
_SPACES = re.compile(r"[ \t]{1,40}")
_IN_ARN = re.compile(r"arn:aws[\w:-]*:$")
_PORT = re.compile(r"\d{2,5}(?::|/.*)?")
_NAMES_AND_VALUES = re.compile(r"(?:\.(?:of|put|[sS]et\w*|String)|Map|\W)\((?:[^,()]+, [^,()]+, )*[\"']$")
_CELL = re.compile(r"(?:^|[\n|]) *$")
_BECOMES = re.compile(r" (?:->|=>|→) ")
# The next element of a plist, or the body of a multipart form's field.
_BELOW = re.compile(r"</key>[\s+-]*<string>([^<\n]{1,4096})<|\"(?:\r?\n|\\r\\n){2}([^\s\\]{1,4096})")
_ONE_TIME_CODE = re.compile(r"\d{6,8}")
_STATUS_CODE = re.compile(r"[1-5]\d\d")

_LABEL = re.compile(
    r"(?i)(?:name|key|variable|path|field|setting|param(?:eter)?|property|attribute)"
    r"(?:\\*[\"'])?(?: ?(?:=>|[:=>]) ?| )(?:\\*[\"'])?[\w/:.-]*$"
)
_VALUE_FIELD = re.compile(
    r"(?i)(?<!</)(?:value|default)(?:\\*[\"'])?"
    r"(?: {0,20}(?:=>|[:=]) ?|(?P<tag>>)| (?=\[)|(?<=--value) )"
)
_RECORD_EDGE = re.compile(
    r"(?<!\$)\{(?=\s*\\*[\"']|\s*\w+[:=])(?<!\" \{)|\}|/>|</?(?!(?:\w+-)*(?i:name|key|value)|/)\w+|\n[ +-]*- "
)
_NEAR = 300


class _Name(NamedTuple):
    text: str
    start: int
    end: int
    threshold: Suspicion

    @property
    def is_password(self) -> bool:
        return self.threshold is Suspicion.NUMBER

    def before(self, text: str) -> str:
        return text[max(self.start - 60, 0) : self.start]


def _find(text: str) -> Iterator[Span]:
    lower, position = lowered(text), 0
    while stem := _STEM.search(lower, position):
        position = stem.end()
        if name := _name_around(text, lower, stem):
            for span in (*_after(text, name), *_in_record(text, name), *_below(text, name)):
                position = max(position, span[1])
                yield span


def _name_around(text: str, lower: str, stem: re.Match[str]) -> _Name | None:
    start, end = stem.span()
    if stem[0] == "code=":
        # In a query string, `code=` is an OAuth code. Elsewhere it is an error code.
        is_in_query = lower[start - 1 : start] in ("?", "&")
        return _Name("code", start, end - 1, Suspicion.RANDOM) if is_in_query else None
    lead = _NAME_BACKWARDS.match(lower[max(start - LONGEST_NAME, 0) : start][::-1])
    start -= lead.end() if lead else 0
    name = text[start:end].lstrip("-.")
    if (threshold := threshold_for(name)) is None:
        return None
    start = end - len(name)
    if _IN_ARN.search(text, max(start - 80, 0), start):
        return None
    # Right after a user's name, "pass" means a password.
    if name.lower() == "pass" and _USER_FIELD.search(text, max(start - 60, 0), start):
        threshold = Suspicion.NUMBER
    # The word before tells "API key" from "cache key".
    if name.isalpha() and (word := _WORD_BEFORE.search(lower, max(start - 16, 0), start)):
        if word[1] in words.SECRET_KEY_KINDS:
            threshold = min(threshold, threshold_for(f"{word[1]} {name}") or threshold)
        elif word[1] in words.NO_SECRET_AFTER.get(name.lower(), ()):
            return None
    return _Name(name, start, end, threshold)


def _after(text: str, name: _Name) -> Iterator[Span]:
    if not (link := _LINK.match(text, name.end)):
        return
    if link["tag"]:
        group = "data" if link["data"] else "body"
        if link[group] and holds_secret(name.threshold, link[group].strip()):
            yield link.span(group)
        if link["tag"].startswith(">") or name.before(text).endswith("<"):
            return
    if link["sign"]:
        yield from _assigned(text, name, link)
    elif link["argument"]:
        yield from _argument(text, name, link)
    elif name.text.lower() != "pass" or name.before(text).endswith("-"):
        verbs = (each for pattern in _VERBS if (each := pattern.match(text, name.end)))
        spans = [_spaced(text, name), *(_in_sentence(text, name, verb.end(), verb[0]) for verb in verbs)]
        yield from filter(None, spans)


def _assigned(text: str, name: _Name, link: re.Match[str]) -> Iterator[Span]:
    if not (value := value_at(text, link.end())) or not _assigns(text, name, link, value):
        return
    if name.text.lower().endswith("cookie") and (cookies := _COOKIES.match(text, value.start)):
        yield cookies.span()
    elif scheme := _SCHEME.match(text, value.start):
        inner = value_at(text, scheme.end())
        if inner and holds_secret(name.threshold, inner.text) and not _is_sentence(text, name, inner):
            yield inner.span(text)
    elif value.quoted:
        yield from _items(text, name, value, is_list=text[link.end()] == "[")
    elif holds_secret(name.threshold, value.text) and not _is_code(text, name, value, link):
        is_spaced = bool(link["gap"])
        if link["sign"] == ":" and is_spaced and _is_sentence(text, name, value):
            return
        # `password= user=amy` has an empty value.
        is_empty = link["sign"] == "=" and is_spaced and text[link.start("sign") - 1] != " "
        if is_empty and "=" in value.text[:-2]:
            return
        more = is_spaced and _LINE_START.search(name.before(text)) and _MORE_WORDS.match(text, value.after)
        is_phrase = more and name.is_password and _LINE_END.match(text, more.end())
        yield (value.start, more.end()) if more and is_phrase else value.span(text)


def _assigns(text: str, name: _Name, link: re.Match[str], value: Value) -> bool:
    """Whether the sign assigns, unlike in `auth:8443`, `token -> cache`, `grep token | head` or `token:*`."""
    if link["sign"] in ("to", "->"):
        return name.is_password and name.before(text).endswith(('"', "(", ", "))
    if link["sign"].endswith("*"):
        return "*" in name.before(text)
    if link["sign"] == "|":
        # In a table, a plain word after the name may be the next heading, unless the name is like
        # DB_PASSWORD.
        is_setting = name.is_password and "_" in name.text and name.text.isupper() and value.text.islower()
        is_given = (is_setting and not _is_plain_english(value.text)) or look_of(value.text) > Suspicion.WORDS
        return is_given and bool(_CELL.search(name.before(text)))
    return link[0] != ":" or name.is_password or not _PORT.fullmatch(value.text)


def _items(text: str, name: _Name, first: Value, is_list: bool) -> Iterator[Span]:
    value: Value | None = first
    while value and (holds_secret(name.threshold, value.text) or value.text == MARKER):
        yield value.span(text)
        comma = (_NEXT_ITEM if is_list else _BECOMES).match(text, value.after)
        value = value_at(text, comma.end()) if comma else None


def _is_code(text: str, name: _Name, value: Value, link: re.Match[str]) -> bool:
    """Whether the value is source code, as in `token = issue(user)` or `connect(password=password)`."""
    if _CODE.fullmatch(text, value.start, value.after) or _CODE.fullmatch(value.text):
        return look_of(re.split(r"[(\[]", value.text)[0]) is not Suspicion.RANDOM
    # ODBC puts a password in braces, so only a bracket that stays open begins a structure.
    is_structure = value.text.startswith(("{", "[")) and not value.text.endswith(("}", "]]"))
    if is_structure or link["sign"] in ("||", "??"):
        return True
    if not value.text.replace(".", "_").isidentifier() or look_of(value.text) > Suspicion.WORDS:
        return False
    ends_argument = text.startswith((")", ",", "}"), value.start + len(value.text))
    # In a dictionary or an object's attribute, a literal would be in quotes.
    is_entry = ends_argument and link[0].startswith(('": ', "': "))
    if is_entry or link[0].startswith(('"]', "']")) or name.text.startswith(("self.", "this.")):
        return True
    is_statement = link["sign"] != ":" and bool(link["gap"])
    if is_statement and value.text.count(".") > 1 and "_" in value.text:
        return True
    return (ends_argument or is_statement) and threshold_for(value.text) is not None


def _is_sentence(text: str, name: _Name, value: Value) -> bool:
    """Whether the colon is that of a message, as in "cannot refresh token: context deadline exceeded"."""
    look = look_of(value.text.removesuffix(":"))
    if look > Suspicion.WORDS:
        return False
    if look is Suspicion.NUMBER:
        is_status = _STATUS_CODE.fullmatch(value.text) and not name.text.lower().startswith("cv")
        return bool(is_status) or text.startswith((" bytes", " char"), value.after)
    if value.text.endswith(":") or value.text.lower() in words.SENTENCE_WORDS:
        return True
    more = _MORE_WORDS.match(text, value.after)
    if name.is_password:
        return bool(more) and not words.FAILURES.isdisjoint(more[0].lower().split()[:2] if more else ())
    return bool(more) or (name.text.isalpha() and not _LINE_START.search(name.before(text)))


def _argument(text: str, name: _Name, link: re.Match[str]) -> Iterator[Span]:
    """`getenv("DB_PASSWORD", "…")` and `setPassword("…")`, but not the list `["password", "email"]`."""
    value = value_at(text, link.end())
    if not value or not holds_secret(name.threshold, value.text):
        return
    if link["argument"] == "(":
        is_given = name.text.rpartition(".")[2].startswith(("set", "with"))
    else:
        is_last = text.startswith(")", value.after) and not name.text.islower()
        is_last = is_last or (name.is_password and bool(_NAMES_AND_VALUES.search(name.before(text))))
        is_given = is_last or name.before(text).endswith("--") or link["argument"].startswith(('")', "')"))
    if is_given or look_of(value.text) >= Suspicion.MIXED:
        yield value.span(text)


def _spaced(text: str, name: _Name) -> Span | None:
    """Only spaces stand between: `--token …`, `ENV DB_PASSWORD …`, or "bad token …" in a message."""
    link = _SPACES.match(text, name.end)
    if not link or not (value := value_at(text, link.end())) or not holds_secret(name.threshold, value.text):
        return None
    before = name.before(text)
    is_one_word = name.text.lower() in words.PASSWORDS | words.SECRETS | words.VAGUE
    if _OPTION.search(before) or before.endswith("--"):
        is_fields = (
            not name.is_password and _OTHER_FIELD.match(value.text) and look_of(value.text) < Suspicion.UUID
        )
        return None if value.text.startswith("-") or is_fields else value.span(text)
    if not is_one_word and _LINE_START.search(before) and _LINE_END.match(text, value.after):
        is_directive = name.is_password or name.text.isupper() or name.text.islower()
        if is_directive and (name.is_password or before.strip() or look_of(value.text) > Suspicion.WORDS):
            return value.span(text)
    if value.quoted and name.is_password:
        return value.span(text)
    if _OTHER_FIELD.match(value.text) or _CODE.fullmatch(value.text):
        return None
    is_set_off = link[0] != " " or _USER_FIELD.search(before)
    if name.is_password and is_set_off and _LINE_END.match(text, value.after):
        return None if _is_plain_english(value.text.lower()) else value.span(text)
    if name.is_password and (look_of(value.text) >= Suspicion.MIXED or _ONE_TIME_CODE.fullmatch(value.text)):
        return value.span(text)
    is_command = name.text.isupper() or name.text.lower() == "bearer" or name.text.startswith("X-")
    return value.span(text) if is_command and look_of(value.text) is Suspicion.RANDOM else None


def _in_sentence(text: str, name: _Name, position: int, verb: str) -> Span | None:
    """A secret that a sentence gives, as in "the password for the replica is …"."""
    if name.text.lower().startswith("cred") and (user := _USER.match(text, position)):
        position = user.end()
    value, is_direct = value_at(text, position), verb.count(" ") <= 2
    if not value or not holds_secret(name.threshold, value.text) or _CODE.fullmatch(value.text):
        return None
    look, is_stated = look_of(value.text.rstrip("?:")), not verb.endswith(": ")
    last_word = verb.split()[-1].removesuffix(":") if verb.strip(": ") else ""
    if describes(last_word) or (last_word in ("to", "as") and not _SETTING.search(name.before(text) + verb)):
        return None
    if not is_stated and not name.is_password:
        is_given = (
            look is Suspicion.RANDOM
            and name.threshold <= Suspicion.WORDS
            and not _OTHER_FIELD.match(value.text)
        )
    elif look >= Suspicion.MIXED:
        is_given = not _OTHER_FIELD.match(value.text)
    elif last_word == "from" and text.startswith(" to ", value.after):
        # The old value is as secret as the new one.
        is_given = _in_sentence(text, name, value.after + len(" to "), f"{verb}{value.text} to ") is not None
    elif value.quoted:
        is_given = is_stated and (is_direct or name.is_password)
    else:
        word = value.text.rstrip("?!").lower()
        is_last = bool(_CLAUSE_END.match(text, value.start + len(word)))
        says_is = last_word in ("is", "was", "now", "to")
        is_given = name.is_password and says_is and is_last and not _is_plain_english(word)
    return value.span(text) if is_given and look > Suspicion.HARMLESS else None


def _is_plain_english(word: str) -> bool:
    return word in words.SENTENCE_WORDS | words.DESCRIBING or word.endswith(("ed", "ing", "ly", "tion"))


def _in_record(text: str, name: _Name) -> Iterator[Span]:
    """The name is itself a value, as in `{"value": …, "name": "DB_PASSWORD"}`, in either order."""
    if not _LABEL.search(name.before(text)):
        return
    low, high = max(name.start - _NEAR, 0), name.end + _NEAR
    start = max((edge.end() for edge in _RECORD_EDGE.finditer(text, low, name.start)), default=low)
    edge = _RECORD_EDGE.search(text, name.end, high)
    # With no brackets or tag around the record, the value must be on the name's line or after it.
    if start == low and not text.startswith(("{", "<", "variable"), low):
        start = max(text.rfind("\n", low, name.start), low)
    fields = list(_VALUE_FIELD.finditer(text, start, edge.start() if edge else high))
    for field in [each for each in fields if each.start() >= name.end][:1] or fields[-1:]:
        value = value_at(text, field.end())
        if value and holds_secret(name.threshold, value.text):
            yield value.span(text)


def _below(text: str, name: _Name) -> Iterator[Span]:
    match = name.before(text).endswith(("<key>", 'name="')) and _BELOW.match(text, name.end)
    if match and match.lastindex and holds_secret(name.threshold, match[match.lastindex]):
        yield match.span(match.lastindex)


NAMED = Rule(STEMS, _find, quick=True)
