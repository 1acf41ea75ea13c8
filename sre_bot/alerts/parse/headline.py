"""The words that state an alert's status, and what is left of a headline without them."""

import re

from sre_bot.alerts.parse.words import any_word
from sre_bot.domain.labels import DEPLOYMENT_POD
from sre_bot.domain.subjects import workload_of

FIRING = any_word("firing", "severity")
_RESOLVED, _RESOLVED_UNSPACED = any_word("resolved"), any_word("resolved_unspaced")
RECOVERED = any_word("resolved", "resolved_unspaced", "well")
HANDLING, NOUN = any_word("handled"), any_word("noun")

_WORD = rf"(?:{FIRING}|{RECOVERED}|{NOUN}|{HANDLING})"
# What comes between status words, as in "Service is down", "Incident #44 opened" and "100th error".
_FILLER = (
    r"(?:is|has|was|now|been|automatically|(?:high |medium |low )?priority|service|host|site|website|check"
    r"|endpoint|server|#[\w.]+|(?-i:[A-Z]{1,4})-\d{3,}|\d+th)"
)
_CIRCUMSTANCE = r"(?: (?:in|after)(?: \d+ ?[dhms]\w*)+| by [\w.@-]+(?: \w+)?(?=:))"
_STATUS_PHRASE = rf"(?:{_FILLER} ){{0,3}}{_WORD}(?:[ _](?:{_WORD}|{_FILLER})){{0,5}}"
_PREFIX = re.compile(
    rf"[\[(【]\s*(?P<a>{_WORD}(?:(?::\d+)?[ ,|/_-]+{_WORD}){{0,3}}(?::\d+)?)\s*[\])】][\s:：-]*"
    rf"|(?!(?:up|healthy|closed): \d)(?P<b>{_STATUS_PHRASE}){_CIRCUMSTANCE}?\s*(?:[:：!|]|[-–—] |\.?$)\s*"
    r"|(?P<c>(?-i:RESOLVED|RECOVERED|RECOVERY|FIRING|PROBLEM|CRITICAL|WARNING|ALARM|ALERT|OK(?! [a-z])))\s+"
    rf"|\w+: (?P<d>{_WORD}) severity: \w+\s+"
    r"|#\d+:?\s+",
    re.IGNORECASE,
)
_TAG_PREFIX = re.compile(r"\[[^\]]{1,40}\]\s*")

TRANSITION = re.compile(
    rf"(?:\s(?:changed|went|transitioned) from (?:state )?)?\b{_WORD}\s*(?:->|→|=>|\bto\b)\s*"
    rf"(?:state )?({_WORD})\b",
    re.IGNORECASE,
)
# "(Open)" is the label of a link.
ENDING = re.compile(
    rf"(?:\s(?:is|are|ist|est|está|went) (?:now |back |wieder )?(?:in state )?|\s[-–—|] |\s[\[(](?!open\)))"
    rf"({FIRING}|{RECOVERED})"
    r"(?: again)?(?=[\])]?(?:[.!,:]|$| [(\[]| after ))",
    re.IGNORECASE,
)
SAYS_RESOLVED = re.compile(
    rf"(?:\s(?:has been|has|have|is|was|ist|wurde|a été|est|ha sido|foi))?\s*\b(?:{_RESOLVED})\b"
    r"(?! (?:from )?(?:a )?panic|,? but\b)"
    rf"|(?<!未)(?:{_RESOLVED_UNSPACED})"
    r"|\bno longer (?:firing|failing|down)|\bclosed (?:the )?(?:alert|incident)",
    re.IGNORECASE,
)

_SAYS_FIRED = re.compile(r"\s(?:has been|has|was) (?:triggered|fired|raised)\b|\shas failed\.?$", re.I)
_VARYING = re.compile(
    r"\b\d{1,4}[/.-]\d\d?[/.-]\d{1,4}[ T]\d\d?:[\d:.]+(?: ?[AP]M|Z)?|\b\d\d?:\d\d(?::\d\d)?\b"
    r"|(?<![\w.-])\d+(?:\.\d+(?![\w.])|(?:\.\d+)?(?=\s?(?:%|(?:ms|s|m|h|[kmg]i?b|min\w*|sec\w*|days?)\b)))"
    r"|(?:(?<= is | at | of )|(?<= has ))\d[\d,]*(?![\w.-])",
    re.IGNORECASE,
)
_ASIDES = re.compile(
    r"(?:\. it was down| - (?:reason|cause):).*|^(?:new incident for|automatically resolved) | incident$",
    re.IGNORECASE,
)


def split_headline(headline: str) -> tuple[list[str], str]:
    """The status words that a headline starts with, and the rest of it."""
    words, tags, position = [], [], 0
    while match := _PREFIX.match(headline, position) or _TAG_PREFIX.match(headline, position):
        if match.re is _TAG_PREFIX:
            tags.append(match[0])
        elif match.lastgroup:
            words.append(match[match.lastgroup])
        position = match.end()
    if tags and re.search(r"\] ?\[ ?(?:up|down)\]", headline[:position], re.IGNORECASE):
        # "[Shop] [Down] timeout" ends with the check's output, which is different each time.
        return words, "".join(tags).strip()
    return words, "".join(tags) + headline[position:]


def rule_of(title: str) -> str:
    """The title without its status, times and values, which is the same for all of an alert's posts."""
    title = _ASIDES.sub("", title)
    found = (pattern.search(title) for pattern in (TRANSITION, ENDING, SAYS_RESOLVED, _SAYS_FIRED))
    status = next(filter(None, found), None)
    if status and status.start():
        # After "is down:" comes the reason, and after "is critical:" the subject.
        rest = "" if status[0].lower().endswith(("down", "up")) else title[status.end() :].lstrip("])")
        title = title[: status.start()] + (rest if re.match(r": \S", rest) else "")
    title = DEPLOYMENT_POD.sub(lambda pod: workload_of(pod[0]) or pod[0], title)
    return _VARYING.sub("#", title).casefold().strip(" .!")
