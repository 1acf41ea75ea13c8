"""Splits a plain line's message from what the logger put before it: time, level, thread and logger."""

import re

from sre_bot.summaries.log_events.levels import BY_INITIAL, SPELLINGS, level_named

_DAY = "(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6}"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_ZONE = r"(?: ?(?:Z|[+-]\d\d:?\d\d)\b)?(?: (?:UTC|GMT|[A-Z]{1,2}[SD]T|CET)\b)?"
_CLOCK = rf"\d\d?:\d\d:\d\d(?:[.,:]\d{{1,9}})?(?: ?[AP]M)?{_ZONE}"
_DATE = (
    rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|(?:{_DAY},? )?"
    rf"(?:{_MONTH} {{1,2}}\d\d?(?:,? \d{{4}})?|\d\d?[-/ ]{_MONTH}[-/ ]\d{{2,4}}))"
)
TIME_STAMP = rf"(?:{_DATE}(?:[T:_ ]|, | - ))?{_CLOCK}(?: (?:19|20)\d\d\b)?"
"""Valid for both Python's engine and RE2."""
COLOURS = r"\x1b\[[0-9;]*[A-Za-z]"

_COLOURS = re.compile(COLOURS)
_HEAD = 160
"""A level word counts only within this many characters of the line's start."""
_WORDS = "|".join(spelling for spellings in SPELLINGS.values() for spelling in spellings)
_LEVEL = re.compile(
    rf"(?<![\w/=.-])(?P<upper>{_WORDS.upper()}|LOG(?=:  ))(?![\w/=-]|\.\w)"
    rf"|(?<=\w\.)(?P<channel>{_WORDS.upper()})(?=: )"
    rf"|[\[<(](?:\w+:)? *(?P<bracketed>(?i:{_WORDS})|[DIWEF]) *[\]>)]"
    rf"|(?<![^\t |])(?P<marked>(?i:{_WORDS}))(?=:|\t| +\|)"
)
_BARE_LEVEL = re.compile(r"(debug|info|warn|error|fatal) +(?=[\[A-Z{]| )")
_KLOG = re.compile(r"([IWEF])\d{4} \d\d:\d\d:\d\d\.\d+ +\d+ \S+:\d+\] ")
_REDIS = re.compile(rf"\d+:[MSCX] {TIME_STAMP} ([.*#-]) ")
_STAMPED = re.compile(
    rf"(?:<\d+>\d? ?)?(?:[\[(]?(?:{TIME_STAMP}|1\d{{9}}\.\d+(?:e\+09)?)[\])]?[\s:|-]*"
    r"(?:std(?:out|err) [FP] )?)+"
)
_SYSLOG_ORIGIN = re.compile(r"(?:[\w.-]+ )?[\w./-]+\[\d+\]: ")
_PROSE = re.compile(r"(?<![\w.:/@=-])[A-Za-z]+:? [a-z]+(?![\w.:/@=\[-])")
_RAISED = re.compile(r"\w(?:Error|Exception): |\b[45]\d\d (?:Client|Server) $")
_QUALIFIER = re.compile(r"(?:^| )[A-Za-z]+ $")
"""As in "Redis error:", where the word says whose error it is."""
_BRACKETS = re.compile(r"\[[^\[\]]*\]")
_NOT_A_TYPE = r"(?<!Error)(?<!Exception)"
_DECORATION = re.compile(
    r"[\s:|\]-]{0,40}(?:"
    + "|".join(
        (
            r"\d+ --- ",  # Spring's process id
            r"\d+#\d+: (?:\*\d+ )?",  # nginx's worker and connection
            rf"\[?{TIME_STAMP}\]?",
            r"\[[^\[\]]{0,100}\](?=[\s:])",  # a thread or context
            r"\([\w .#-]{1,60}\)(?=[\s:])",
            r"[\w./-]+\.\w{1,5}:\d+(?=:? |\t)",  # the caller's file
            r"[A-Za-z][\w.+]*\[\d+\](?=[\s:]|$)",  # .NET's category and event id
            rf"[A-Za-z][\w.$:#]*{_NOT_A_TYPE} +[-:|](?= )",  # a logger, set off from the message
            rf"[a-z]\w*(?:\.\w+)*\.[A-Z][\w$#]*{_NOT_A_TYPE}(?=:? )",  # a Java class
        )
    )
    + ")"
)
_PYTHON_LOGGER = re.compile(r":[\w.]+:")


def split_preamble(line: str) -> tuple[str | None, str]:
    """The level that a line states, and its message."""
    if klog := _KLOG.match(line):
        return BY_INITIAL[klog[1]], line[klog.end() :]
    if redis := _REDIS.match(line):
        return "warn" if redis[1] == "#" else "info", line[redis.end() :]
    if stamp := _STAMPED.match(line):
        line = line[stamp.end() :]
        if origin := _SYSLOG_ORIGIN.match(line):
            line = line[origin.end() :]
        if bare := _BARE_LEVEL.match(line):
            return bare[1], _undecorated(line[bare.end() :])
    found = _LEVEL.search(line, 0, _HEAD)
    if not found:
        return None, line
    level = level_named(found[found.lastgroup or 0]) or "info"
    before = line[: found.start()]
    if (
        is_prose(before)
        or _RAISED.search(before)
        or (not stamp and found["upper"] and before.strip().isalpha())
        or (found["marked"] and _QUALIFIER.search(before))
    ):
        # The word is inside a sentence, so what precedes it belongs to the message.
        return level, line
    rest = line[found.end() :]
    logger = _PYTHON_LOGGER.match(rest)
    return level, rest[logger.end() :] if logger else _undecorated(rest)


def without_colours(text: str) -> str:
    return _COLOURS.sub("", text) if "\x1b" in text else text


def is_prose(text: str) -> bool:
    """Whether the text has consecutive ordinary words, which a logger's preamble does not."""
    return bool(text and _PROSE.search(_BRACKETS.sub("", text)))


def _undecorated(text: str) -> str:
    start = 0
    while start < 2 * _HEAD and (found := _DECORATION.match(text, start)):
        if found.end() == len(text) and not found[0].rstrip("]")[-1:].isdigit():
            break
        start = found.end()
    return text[start:].lstrip(" \t:|]-")
