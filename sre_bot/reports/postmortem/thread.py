"""What people said in the thread. Only plain statements count: a guess or a question is no cause."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sre_bot.domain.run import ThreadMessage

_LONGEST = 4000
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+|(?<![:\n])\n")
_LEADING_MENTIONS = re.compile(r"^(?:@\S+\s+)+")
_BOLD = re.compile(r"(?<![\w*])\*(\w[^*\n]*)\*(?!\w)")
_CAUSE = re.compile(
    r"\b(?:(?:cause|culprit|rca)(?: of (?:this|it|the \w+))?(?: (?:is|was)\b|\s*[:=]| [-–—] )"
    r"|(?:is|was) the (?:root |real |actual )?(?:cause|culprit)\b|caused (?:by|it|this)\b"
    r"|the (?:real |actual )?(?:problem|issue) was\b|turn(?:s|ed) out (?:it was|to be|to have been)\b"
    r"|(?:it|this) (?:was|is|happened) (?:due to|because)\b)",
    re.IGNORECASE,
)
_DOUBT = re.compile(
    r"\?|\b(?:maybe|perhaps|possibl[ye]|probabl[ye]|likely|might|may|could(?! not)|think|thought|guess|bet|"
    r"suspect(?:ed)?|seems?|looks like|wonder|doubt|unsure|not sure|no idea|unknown|unclear|tbd|whether|"
    r"ruled out)\b|^(?:what|who|why|is|was|did)\b",
    re.IGNORECASE,
)
_NOT_YET = re.compile(
    r"n['’]t\b|\b(?:not|never|no|nothing|if|once|until|what|should|will|to|let['’]?s)\b", re.I
)
_DENIED = re.compile(r"(?:n['’]t|\s*(?:not|never|still|being|\w+ly not))\b", re.IGNORECASE)
_ACTION = re.compile(
    r"\b(?:roll(?:ed|ing)(?: \S+){0,3} (?:back|out)|revert(?:ed|ing)|restart(?:ed|ing)|scal(?:ed|ing)|"
    r"(?:re)?deploy(?:ed|ing)|(?:dis|en)abled|fail(?:ed|ing) over|raised|increased|bumped|patched|renewed|"
    r"rotated|drained|turned(?: \S+){0,3} (?:off|on)|(?:hot)?fixed|mitigated|resolved|paged|escalated|"
    r"back to normal|recovered)\b",
    re.IGNORECASE,
)
_FOLLOW_UP = re.compile(
    r"^(?:(?:action items?|follow[- ]?ups?|to[- ]?do)\s*:|(?=we (?:should|need to|must) ))\s*", re.IGNORECASE
)
_REQUEST = re.compile(r"^.*post[- ]?mortem\W+", re.IGNORECASE)


@dataclass(frozen=True)
class Remark:
    time: datetime
    text: str


def from_people(thread: Iterable[ThreadMessage]) -> list[ThreadMessage]:
    return [message for message in thread if not message.own and not message.by_app]


def causes(thread: Sequence[ThreadMessage]) -> list[Remark]:
    """Oldest first."""
    return [
        remark for remark in _sentences(thread) if _states(_CAUSE, remark.text) and remark.text[-1] != ":"
    ]


def actions(thread: Sequence[ThreadMessage]) -> list[Remark]:
    return [
        remark
        for remark in _sentences(thread)
        if _states(_ACTION, remark.text)
        and not _CAUSE.search(remark.text)
        and not _FOLLOW_UP.match(remark.text)
    ]


def follow_ups(thread: Sequence[ThreadMessage]) -> list[Remark]:
    return [
        Remark(remark.time, remark.text[match.end() :])
        for remark in _sentences(thread)
        if (match := _FOLLOW_UP.match(remark.text)) and not remark.text.endswith(("?", ":"))
    ]


def _sentences(thread: Sequence[ThreadMessage]) -> Iterator[Remark]:
    for message in from_people(thread):
        words = _BOLD.sub(r"\1", _LEADING_MENTIONS.sub("", message.text[:_LONGEST]))
        for sentence in _SENTENCE_END.split(words):
            # A line quoted with > is somebody else's, often the bot's own.
            if (text := _REQUEST.sub("", sentence.strip())) and not text.startswith(">"):
                yield Remark(message.time, text)


def _states(cue: re.Pattern[str], sentence: str) -> bool:
    match = cue.search(sentence)
    if match is None or _DOUBT.search(sentence):
        return False
    clause = re.split("[,;:]", sentence[: match.start()])[-1]
    # What comes before "… was the cause" is the cause itself, in which any word may appear.
    lead = " ".join(clause.split()[-4:])
    return not _NOT_YET.search(lead) and not _DENIED.match(sentence, match.end())
