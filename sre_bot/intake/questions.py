"""Tells what kind of question a message is, before any model is involved."""

import re

_ORDER = re.compile(
    r"\b(?:investigate|triage|diagnose|troubleshoot|debug|look into|root cause)\b"
    r"|\bwhat(?:'?s|’s| is) (?:wrong|broken|going on|happening|up with)|\bwhat happened\b"
)
_LOOK_UP = re.compile(
    r"^\W*(?:(?:hi|hey|hello|please|can you|could you|tell me)\W+)*"
    r"(?:how (?:many|much|often|long|do|does|can)|who|when|where|which|list|show|count|thanks?|have we|did we"
    r"|what(?:'?s|’s| is| are| was| were| does| do| can)\b(?! (?:caus|break)))\b"
)
_SYMPTOM = re.compile(
    r"\b(?:down|broken|outage|incident|fail\w*|errors?|erroring|exceptions?|crash\w*|oom\w*|slow\w*|latency"
    r"|tim(?:e|ing)[ -]?outs?|spik\w+|degraded|unhealthy|unavailable|firing|stuck|restarting"
    r"|leak\w*|exhaust\w+|5(?:xx|\d\d)s?|not (?:working|responding|loading))\b"
)
_REFERS_BACK = re.compile(
    r"\b(?:it|its|that|this|they|them|those|these|same|still|too|also)\b|^\W*(?:and|so|but)\b"
)
_ASKS = re.compile(
    r"\?|^\W*(?:(?:ok(?:ay)?|and|so|but|also|now|then|please|thanks?(?: you)?)\W+)*"
    r"(?:what|why|when|where|which|who|how|(?:can|could|would|do|did) you|(?:is|are|was) (?:it|that"
    r"|there|this)"
    r"|show|list|tell me|give me|check|compare|explain|look (?:at|into)|investigate|count|find|try|go on)\b"
)
_TO_OTHERS = re.compile(
    r"(?<![\w.])@\w|\b(?:any(?:one|body)|some(?:one|body)|every(?:one|body)|folks|guys|y'?all|team,|you all"
    r"|(?:shall|should|can) we (?:\w+ ){0,3}(?:call|huddle|meet|talk|page|tell)|who(?:'s"
    r"| is)? (?:wants|can|has time))"
    r"|^(?!(?:ok|okay|and|so|but|also|now|then|please|thanks|hm+|right|great|cool|yes|no|wait|sorry|well|nice|good"
    r"|actually|interesting|weird|odd|sure|yeah),)[^\W\d]+, (?:can|could|do|did|are|will|would|have) you\b"
)


def asks_to_investigate(question: str, unless_look_up: bool = False) -> bool:
    """Whether the question calls for triage. With `unless_look_up`, anything but a look-up does."""
    text = question.lower()
    troubled = unless_look_up or _SYMPTOM.search(text)
    return bool(_ORDER.search(text) or (troubled and not _LOOK_UP.match(text)))


def is_new_trouble(question: str) -> bool:
    """True for "Why is search slow?", and false for "Why is it slow?", which refers back."""
    return asks_to_investigate(question) and not _REFERS_BACK.search(question.lower())


def asks_something(text: str) -> bool:
    return _ASKS.search(text.lower()) is not None


def is_for_others(text: str) -> bool:
    """Whether the message addresses a named person or the whole channel."""
    return _TO_OTHERS.search(text.lower().replace("’", "'")) is not None
