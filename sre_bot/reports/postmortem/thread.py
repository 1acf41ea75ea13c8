"""What people said in the thread. Only plain statements count: a guess or a question is no cause."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sre_bot.domain.naming import content_words
from sre_bot.domain.run import ThreadMessage
from sre_bot.domain.watch import Watch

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
# A "we should" sentence is an action item only if it has an engineering term or names the incident.
_ENGINEERING = re.compile(
    r"\b(?:alert|monitor|dashboard|metric|log(?:s|ging)\b|trac(?:e|ing)|runbook|playbook|document|test|validat"
    r"|automat|canar|timeout|retr(?:y|ies)|limit|threshold|capacity|autoscal|cach(?:e|ing)|index|migrat|config"
    r"|flag|deploy|release|pipeline|backup|failover|fallback|circuit|probe|health ?check"
    r"|certificate|upgrad|patch"
    r"|refactor|guard|prevent|detect|quer(?:y|ies)|database|queue|disk|memory|pool|code\b|bug|slos?\b|ci\b|lint"
    r"|expir|replica|dependenc|schema|endpoint|api\b)|`|\w_\w",
    re.IGNORECASE,
)
_FOR_NOW = re.compile(
    r"\b(?:now|asap|immediately|first)\b|^we (?:should|need to"
    r"|must) (?:just )?(?:roll\b.{0,40}\bback|roll-?back"
    r"|revert|restart|page|call|wait|look|check|see|tell|ask|ping|escalate|turn|scale|fail ?over)\b",
    re.IGNORECASE,
)
_FOR_GOOD = re.compile(r"\b(?:automat\w+|always|every|future|next time|in ci)\b", re.IGNORECASE)
_SAME_MOMENT = timedelta(minutes=2)
_REQUEST = re.compile(r"^.*post[- ]?mortem\W+", re.IGNORECASE)


@dataclass(frozen=True)
class ThreadRemark:
    time: datetime
    text: str


def from_people(thread: Iterable[ThreadMessage]) -> list[ThreadMessage]:
    return [message for message in thread if not message.own and not message.by_app]


def causes(thread: Sequence[ThreadMessage]) -> list[ThreadRemark]:
    """The sentences that state a cause, oldest first."""
    return [
        remark for remark in _sentences(thread) if _states(_CAUSE, remark.text) and remark.text[-1] != ":"
    ]


def actions(thread: Sequence[ThreadMessage]) -> list[ThreadRemark]:
    return [
        remark
        for remark in _sentences(thread)
        if _states(_ACTION, remark.text)
        and not _CAUSE.search(remark.text)
        and not _FOLLOW_UP.match(remark.text)
    ]


def follow_ups(thread: Sequence[ThreadMessage], subjects: Collection[str] = ()) -> list[ThreadRemark]:
    """`subjects` are the incident's services and alerts."""
    known = content_words(" ".join(subjects))

    def is_lasting_work(text: str) -> bool:
        is_for_now = _FOR_NOW.search(text) and not _FOR_GOOD.search(text)
        return bool(_ENGINEERING.search(text) or known & content_words(text)) and not is_for_now

    return [
        ThreadRemark(remark.time, remark.text[match.end() :])
        for remark in _sentences(thread)
        if (match := _FOLLOW_UP.match(remark.text)) and not remark.text.endswith(("?", ":"))
        if match.end() or is_lasting_work(remark.text)
    ]


def besides(watches: Iterable[Watch], remarks: Iterable[ThreadRemark]) -> list[ThreadRemark]:
    """The remarks, without those that only report a fix that a watch already records."""
    told = [each for each in watches if each.fix and not each.fix.seen]

    def reported(remark: ThreadRemark, watch: Watch) -> bool:
        assert watch.fix is not None
        is_then = watch.fix.time - _SAME_MOMENT <= remark.time <= (watch.ended_at or remark.time)
        return is_then and content_words(watch.fix.text) <= content_words(remark.text)

    return [remark for remark in remarks if not any(reported(remark, watch) for watch in told)]


def _sentences(thread: Sequence[ThreadMessage]) -> Iterator[ThreadRemark]:
    """The sentences that team members wrote. Guests and other organisations are left out."""
    for message in (each for each in from_people(thread) if not each.by_outsider):
        words = _BOLD.sub(r"\1", _LEADING_MENTIONS.sub("", message.text[:_LONGEST]))
        for sentence in _SENTENCE_END.split(words):
            # A line quoted with > is somebody else's, often the bot's own.
            if (text := _REQUEST.sub("", sentence.strip())) and not text.startswith(">"):
                yield ThreadRemark(message.time, text)


def _states(cue: re.Pattern[str], sentence: str) -> bool:
    match = cue.search(sentence)
    if match is None or _DOUBT.search(sentence):
        return False
    clause = re.split("[,;:]", sentence[: match.start()])[-1]
    # Look for negation only in the last four words, since the cause itself may contain "not".
    lead = " ".join(clause.split()[-4:])
    return not _NOT_YET.search(lead) and not _DENIED.match(sentence, match.end())
