"""Tells two faults apart by their posts' words, where the title and the labels are the same."""

import re
from collections.abc import Sequence

from sre_bot.alerts.parse.words import any_word
from sre_bot.domain.alert import Alert
from sre_bot.domain.subjects import workload_of

MAX_WORDINGS = 6
"""Limits the investigations caused by a sender whose every post differs, such as one that quotes users."""

_MOST_WORDS = 300
_LINK = re.compile(r"https?://\S+|\[email:\w+\]|(?<![\w:]):[a-z_]+:")
_WORD = re.compile(r"(?<![\w./-])/?[^\W\d_](?:[\w./-]{0,80}\w)?")
_INSTANCE = re.compile(r"^/|(?<![-_]v)\d[a-z]?(?:$|[.:])|\d.*\d")
_SAYS_NOTHING = re.compile(
    any_word("severity", "firing", "resolved", "well", "handled", "noun", "time") + r"|.|.*[\da-f]{7}.*"
)


def wording_of(alert: Alert) -> str:
    """The alert's words, without those that change from post to post: status, times, figures and ids.

    A service's hosts, pods and endpoints are left out too, since trouble on several is one fault.
    """
    words = {workload_of(word) or word if alert.service else word for word in _words(alert.text)}
    if alert.service:
        words = {word for word in words if not is_instance(word)}
    return " ".join(sorted(word for word in words if not _SAYS_NOTHING.fullmatch(word))[:_MOST_WORDS])


def new_names(alert: Alert, wordings: Sequence[str], has_more_members: bool) -> list[str]:
    """The words that replace those of earlier posts.

    A post that only adds words is a reminder, and has none.
    """
    if not 0 < len(wordings) < MAX_WORDINGS:
        return []
    words, earlier = set(wording_of(alert).split()), [set(each.split()) for each in wordings]
    if not has_more_members and any(each <= words for each in earlier):
        return []
    return sorted(words.difference(*earlier))


def is_instance(value: str) -> bool:
    """Such as `web-2`, `10.0.0.4:9100` or `/cart`, but not `s3-uploads` or `emails-v2`."""
    return bool(_INSTANCE.search(value))


def _words(text: str) -> list[str]:
    return _WORD.findall(_LINK.sub(" ", text[:20_000]).lower())
