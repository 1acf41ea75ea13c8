"""Whether a post is a firing alert, a recovery or neither, from cues that any sender may use."""

import re
from enum import StrEnum
from typing import Literal

from sre_bot.alerts.parse.headline import (
    ENDING,
    FIRING,
    HANDLING,
    NOUN,
    RECOVERED,
    SAYS_RESOLVED,
    TRANSITION,
    split_headline,
)
from sre_bot.alerts.parse.post import AlertPost
from sre_bot.alerts.parse.words import any_word, has_word
from sre_bot.domain.labels import first_label, severity_of, status_label

Status = Literal["firing", "recovered", "unclear"]
"""`unclear` is a post that looks like a recovery, as by a green bar, but whose words report trouble."""


class Ignored(StrEnum):
    """Why an app's post starts nothing."""

    EMPTY = "empty"
    NOTICE = "notice"
    """A deploy, a digest or the like, which tells of no trouble."""
    HANDLED = "handled"
    """Somebody acknowledged, assigned or muted an alert."""
    TOO_OLD = "too_old"
    TOO_LARGE = "too_large"
    NOT_ALLOWED = "not_allowed"
    """Its channel is shared with another organisation."""


_NEGATION = re.compile(rf"(?:\b(?:{any_word('negation')})|n't)\b", re.IGNORECASE)
_NEGATED = re.compile(rf"{_NEGATION.pattern}(?: \w+){{0,2}}\s*$", re.IGNORECASE)
# This must name an alert or a person, so that "No partitions assigned to consumer" stays an alert.
_SOMEONE_HANDLED = re.compile(
    rf"\b(?:{HANDLING}) (?:(?:the )?(?:alert|incident|monitor)|#\d|(?:by|to) (?:@|(?-i:[A-Z][a-z]+\b)))"
    rf"|\b(?:alert|incident|issue|monitor)\b.{{0,80}}\b(?:{HANDLING}) (?:by|to)\b|added (?:a )?note",
    re.IGNORECASE,
)
_DIGEST = re.compile(any_word("digest"), re.IGNORECASE)
_DEPLOY = re.compile(any_word("deploy"), re.IGNORECASE)
_DONE = re.compile(
    rf"\b(?:{any_word('lifecycle')}|(?P<removal>{any_word('removal')}))\b"
    r"|\b(?:completed|finished) (?:successfully|in \d)",
    re.IGNORECASE,
)
_TROUBLE = re.compile(rf"\b(?:{any_word('trouble')})\b|{any_word('trouble_unspaced')}", re.IGNORECASE)
_ROUTINE_SENDER = re.compile(any_word("routine_senders"), re.IGNORECASE)
_CODE_REVIEW = re.compile(r"/(?:pull|merge_requests|pull-requests)/\d+/?$")
_TALLY = re.compile(r"\b\d+ (?:\w+ )?\w+(?=,|$)")
# A routine notice stops after saying what was done. A further clause may report trouble.
_STATE = r"\b(?:is|are|was|were|has|have|had) (?!(?:now|been|ready|live|available|complete\w*|success\w*)\b)"
_FURTHER_CLAUSE = re.compile(
    rf"{_STATE}|\b(?:after(?! \d)|because|while|due to|and \S+ \S+ \S)|(?:,| (?<=started )) ?[a-z]+ing\b"
    r"|(?<![\w/-])[a-z]{3,}[^\We]ed\b(?![\w/-]| by\b)"
)
_ROUTINE_VERB = re.compile(any_word("lifecycle", "removal", "deploy", "progress"))
_GOING_WRONG, _MEASURE = any_word("going_wrong"), any_word("measure")
# Text after a colon may be a commit message, which is imperative, or a report such as "3 pods failed".
_FAILURE_COUNT = re.compile(rf"(?<![\w#.-])[1-9]\d* (?:\w+ )?(?:{_GOING_WRONG})\b")
_OUTCOME = re.compile(rf"{_STATE}|{_FAILURE_COUNT.pattern}")
_ALERT = "alert|alarm|incident|problem"
_NO_TROUBLE = re.compile(r"\b(?:0|no|zero|without) (?:errors?|fail\w+)", re.IGNORECASE)
_RESOLVED_BY = re.compile(r"(?:auto-?)?resolved (?:by|automatically)\b", re.IGNORECASE)


def read_status(post: AlertPost) -> Status | Ignored:
    """The status of a post that may not be an alert at all. When in doubt, it is firing."""
    if not post.lines:
        return Ignored.EMPTY
    title = split_headline(post.headline)[1]
    stated, is_notice = _stated_status(post), _is_notice(post, title)
    if stated and not (stated == "recovered" and is_notice):
        return stated
    if _SOMEONE_HANDLED.search(post.headline) and post.colour != "red":
        return Ignored.HANDLED
    return Ignored.NOTICE if is_notice else _status_in_prose(post, title) or _status_by_colour(post)


def alert_status(post: AlertPost) -> Status | Ignored:
    """The status of a post that is known to be about an alert, and so is never a notice."""
    title = split_headline(post.headline)[1]
    return _stated_status(post) or _status_in_prose(post, title) or _status_by_colour(post)


def _stated_status(post: AlertPost) -> Status | Ignored | None:
    """The status that the headline's first words or a status label give."""
    leading, label = " ".join(split_headline(post.headline)[0]), status_label(post.labels)
    for stated in (leading, label):
        if transition := TRANSITION.search(stated):
            stated = transition[1]
        if has_word(HANDLING, stated):
            return Ignored.HANDLED
        if has_word(r"firing(?!:0)", stated):
            return "firing"
        if has_word(RECOVERED, stated) and not _NEGATION.search(stated):
            return "recovered"
        if has_word(FIRING, leading) and not has_word(RECOVERED, label):
            # A title may keep its severity when the alert recovers, and only turn green.
            is_only_severity = not has_word(any_word("firing"), leading)
            return "unclear" if is_only_severity and post.colour == "green" else "firing"
    return None


def _status_in_prose(post: AlertPost, title: str) -> Status | None:
    if post.colour == "red":
        return "firing"
    if ending := TRANSITION.search(post.headline) or ENDING.search(post.headline):
        subject, state = post.headline[: ending.start()], ending[1].lower()
        if post.emoji == "green" and severity_of({}, [state]):
            return "recovered"
        # "Latency is up" and "Port 443 is closed" are bad news.
        bad = (
            has_word(_MEASURE, subject)
            if state == "up"
            else state == "closed" and not has_word(NOUN, subject)
        )
        return "recovered" if has_word(RECOVERED, state) and (post.colour == "green" or not bad) else "firing"
    if resolved := SAYS_RESOLVED.search(title):
        if _NEGATED.search(title[: resolved.start()]):
            return "firing"
        # "Cleared payments are below forecast" and "Cache cleared unexpectedly" are bad news.
        told = " ".join(title[resolved.end() :].split()[:1]) if resolved.start() else title
        return "unclear" if has_word(_GOING_WRONG, told) else "recovered"
    return "recovered" if _RESOLVED_BY.match(post.lines[-1]) else None


def _status_by_colour(post: AlertPost) -> Status:
    if post.colour != "green" or has_word(FIRING, status_label(post.labels)):
        return "firing"
    opening = _NO_TROUBLE.sub("", " ".join(post.lines[:3]))
    troubled = has_word(_GOING_WRONG, opening) and not SAYS_RESOLVED.search(opening)
    return "unclear" if troubled and post.emoji != "green" else "recovered"


def _is_notice(post: AlertPost, title: str) -> bool:
    outcome = first_label(post.labels, ("result", "outcome", "conclusion")) or ""
    if post.colour == "red" or _TROUBLE.search(outcome):
        return False
    if digest := _DIGEST.search(title):
        return not has_word(_GOING_WRONG, _TALLY.sub("", title)) and not _has_further_clause(title, digest)
    if post.emoji == "amber":
        return False
    if _ROUTINE_SENDER.fullmatch(post.poster) or _CODE_REVIEW.search(next(iter(post.links), "")):
        return not has_word("failed|failure", f"{post.headline} {post.fallback.partition(':')[0]}")
    # A commit message after the colon may well mention errors.
    subject = _NO_TROUBLE.sub("", re.split(r": | [·—] ", title)[0])
    status = status_label(post.labels)
    if severity_of(post.labels) in ("critical", "warning") or _FAILURE_COUNT.search(post.body):
        return False
    event = _DEPLOY.search(f"{title} {status}")
    if event is None and post.colour != "amber" and not has_word(_ALERT, post.headline):
        event = _everyday_work(subject)
    if event is None or _has_further_clause(title, event) or _OUTCOME.search(title.partition(": ")[2]):
        return False
    told = _NO_TROUBLE.sub("", title[: event.end()]) + f" {subject} {status}"
    return not _TROUBLE.search(f"{subject} {status}") and not has_word(_GOING_WRONG, told)


def _everyday_work(subject: str) -> re.Match[str] | None:
    if not (done := _DONE.search(subject)):
        return None
    things = any_word("passing_things") if done["removal"] else any_word("everyday_things")
    # The thing is named before the verb, or right after it as in "dana created ticket SHOP-4".
    named = [*subject[: done.start()].split()[:6], *subject[done.end() :].split()[:2]]
    return done if has_word(things, " ".join(named)) else None


def _has_further_clause(title: str, event: re.Match[str]) -> bool:
    clause = _FURTHER_CLAUSE.search(title.partition(": ")[0], event.end())
    return clause is not None and not _ROUTINE_VERB.fullmatch(clause[0])
