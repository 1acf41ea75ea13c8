"""Reads the commands in a message. Only plain statements count."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from sre_bot.config.durations import parse_duration
from sre_bot.domain.naming import names
from sre_bot.domain.services import environment_spellings
from sre_bot.intake.commands import (
    DEFAULT_MUTE,
    LONGEST_MUTE,
    Command,
    Correction,
    DeployQuestion,
    FixKind,
    FixReport,
    Memo,
    Mute,
    ThreadOrder,
)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_LONGEST = 1000
_ORDERS = {
    ThreadOrder("stop"): _pattern(r"(?:stop|cancel)(?: it| this| now| investigating)?"),
    ThreadOrder("unmute"): _pattern(r"unmute(?: it| this)?"),
    ThreadOrder("stop watching"): _pattern(r"(?:stop (?:watching|the watch)|unwatch)(?: it| this| the \w+)?"),
    ThreadOrder("take"): _pattern(
        r"(?:i'?m |i am )?(?:on it|taking (?:it|this|a look)|looking(?: (?:into|at) (?:it|this))?)(?: now)?"
        r"|(?:mine|i(?:'ve)? got this|i(?:'ll| will) (?:take|handle) (?:it|this))(?: one)?"
    ),
}
_MUTE = _pattern(r"(?:mute|snooze)(?: it| this(?: alert| incident)?)?(?: for)?(?: (-?\d.{0,30}|an? \w+))?")
_POSTMORTEM = _pattern(
    r"^post[- ]?mortem$"
    r"|\b(?:draft|write|create|make|generate|prepare|start|give)\b(?: \w+){0,4} post[- ]?mortem\b"
)

_REMEMBER = _pattern(
    r"(?:please,? )?(?:remember(?: that\b| this:|[:,]|(?! (?:when|what|how|me)\b))"
    r"|(?:note )?for (?:next time|future reference|the future)[:,])\s+(.*[^?])"
)
_ERRAND = _pattern(
    r"to (?:ping|tell|remind|notify|page|wake|let) (?:me|us)\b"
    r"|to .*\b(?:later|tomorrow|tonight|in (?:an?|\d+) ?(?:m|h|min|minute|hour|day)s?)\b"
)
_LIST = _pattern(
    r"(?:what (?:do|did) you remember|what have you (?:remembered|learn(?:ed|t))"
    r"|(?:list|show)(?: me)?(?: your| the| our| all)? (?:facts|memories|memory))(?: (?:about|for|on) (.+))?"
)
_FORGET = _pattern(r"forget (?:(?:fact |number )?#?(\d{1,9})|that (.{3,}))")

_RELEASE = r"(?:deploy(?:ment)?|release|roll-?out|canary|new version|v\d[\w.-]*)"
_DEPLOY = _pattern(
    rf"^(?:is|was|does|did|how(?:'s| is| does| did)) (?:[\w.'-]+ ){{0,4}}(?<!to ){_RELEASE}"
    r"(?: (?:(?:of|for|to|on|in) [\w.-]+|v?\d[\w.-]*)){0,2}"
    r" (?:(?:look(?:ing)?|go(?:ing)?|doing) ?)?(?:healthy|ok(?:ay)?|good|fine|well|stable|\b)(?:$|[,;]| and )"
    rf"|^(?:did|has) (?:\S+ ){{0,3}}{_RELEASE} (?:break|broken|hurt) anything"
    rf"|^{_RELEASE} (?:healthy|ok|good)$"
    rf"|^(?:is|are|any)\b.{{0,40}}\b(?:healthy|ok|regressions?) (?:after|since) (?:\S+ ){{0,3}}{_RELEASE}$"
    rf"|^(?:check|verify|watch|monitor|keep an eye on|keep watching) (?:[\w.'-]+ ){{0,4}}{_RELEASE}"
    r"(?: (?:(?:of|to|on|in) [\w.-]+|for (?:me|us|a while|\d+ ?\w+)|v?\d[\w.-]*)){0,2}(?:$|[,;]| and )"
)
_WHOSE = _pattern(rf"(?<![\w.'-])(?=([\w.-]+)(?:'s)? {_RELEASE}|{_RELEASE} (?:of|for) ([\w.-]+))")
_NO_NAME = _pattern(
    r"the|this|that|my|our|your|is|was|how|does|did|last|latest|new|current|recent|today|yesterday|morning"
    rf"|check|verify|watch|watching|monitor|on|of|prod|production|staging|development|hotfix|{_RELEASE}"
)
_KEEP_ON = _pattern(r"\b(?:watch\w*|monitor|keep an eye|(?:tell|let|ping) (?:me|us))\b")
_WATCH = _pattern(
    r"\b(?:(?:tell|let|ping|notify|alert) (?:me|us)(?: know)?|lmk) (?:when|if|once|whether)\b.{0,50}"
    r"(?:\b(?:recovers?|works|helps|improves?|clears?|holds|stops?|drops?|settles?)"
    r"|(?:'s|'re|\b(?:has|have|is|are|goes|go|gets?)) "
    r"(?:recovered|back|better|over|fixed|resolved|healthy|normal|ok|okay|good|fine|stable|gone|green))\b"
    r"|(?:^|[,;] |\band )(?:please )?(?:keep watching|(?:watch|monitor|keep an eye on) "
    r"(?:it|this|that|the (?:fix|recovery|rollback|incident|symptoms|errors)))(?: \w+){0,3}$"
)

_CLAUSE = r"(?:^|[,;:] (?:and |so )?| [-–—] )"
_NO_ACTOR = (
    r"(?:not|never|no(?:body|ne|thing)|any(?:one|body)|\w+(?:n't|'ve)|(?:has|have|is|was)(?:nt)?|had|be|being|gets?"
    r"|if|once|when|after|before|until|wh(?:o|at|y)"
    r"|(?:transaction|txn|migration|query|write|customer|user|client)s?)(?![\w-])"
)
"""Words that cannot be who made a fix: negations, auxiliaries, and things like transactions."""
_SUBJECT = (
    rf"(?:(?:i|we)|(?P<other>(?:the |our )?(?:\S+ )?(?:{_RELEASE}|flag|change|config|commit|pr|team)"
    rf"|(?!{_NO_ACTOR})@?\w[\w.-]*))"
)
_HAS = r"(?:'ve|'s| have| has| is| was| got)?(?: been)? "
_JUST = r"(?:(?:just|now|already|automatically|been|\w+ed and) |auto[ -]?)*"
_OBJECT = r"(?: \S+){0,5}"
_IS_LIVE = (
    r"(?: (?:of|to)(?: \S+){1,3})?(?: is|'s| has been| was| went)?(?: now| \w+ed and)?"
    r" (?:done|completed?|finished|through|live|out|deployed|applied)\b"
)
_WHEN = r"(?:(?:at|around) \d\S*(?: utc| [ap]m)? )?"


def _anyone(verbs: str) -> str:
    """A pattern for verbs that always mean a deliberate fix, such as "reverted", with any subject."""
    is_of_a_measure = r" \d+ (?!min|h)| to (?:the |its )?(?:normal|baseline|usual)"
    return rf"{_CLAUSE}{_WHEN}(?:{_SUBJECT}{_HAS})?{_JUST}(?:{verbs})\b(?!{is_of_a_measure})"


def _did(verbs: str) -> str:
    """A pattern for verbs that need "I", "we" or an object: "increased latency" is not a fix."""
    has_object = r"(?=$| (?:the|it|them|our|that|this|to|up|down|out|#\d|\w+[-_]\w)\b)"
    return rf"{_CLAUSE}{_WHEN}(?:(?:i|we){_HAS}{_JUST}(?:{verbs})\b|{_JUST}(?:{verbs}){has_object})"


_BY_HAND = "fixed|restarted|rebooted|bounced|paused|scaled|resized|replaced|drained|flushed"
"""Verbs that also describe what software does. In the third person they need a person's name."""
_SOFTWARE = (
    r"(?:kube|k8s|systemd|docker|postgres|pg|mongo|maria|redis|kafka|rabbit|elastic|nginx|haproxy|supervisor)\w*"
    r"|\w*(?:sql|db|mq|scaler|operator|controller|manager|scheduler|watchdog)|envoy|istio|patroni|sentinel"
    r"|karpenter|keda|nomad|argo|flux|helm|celery|sidekiq|gunicorn|airflow|aurora|azure|heroku|linux"
)
_PERSON = (
    rf"(?P<other>(?!(?:{_SOFTWARE}|it|th(?:e|ey|is|at|ese|ose)|some\w+|no(?:body|ne|thing)|deploy\w*)\b)"
    r"(?-i:@\S+|[A-Z][a-z]+\b))"
)
_PROGRAMS_OWN = _pattern(
    r"^(?!@)\S+ .*\b(?:the|its|our) (?:\S+ )?(?:connection|session|socket|stream|transaction|statement"
    r"|request|thread|buffer|lease|handshake|checkpoint)s?"
    r"(?:$| (?:back|again|after|because|when|to|for|on|at|with|and|twice)\b)"
)
"""Matches routine software actions, as in "Vitess restarted the connection", which are not fixes."""
_FIXES: list[tuple[FixKind, str]] = [
    ("flag", _anyone(rf"(?:turned|switched|flipped|toggled){_OBJECT} (?:off|back)")),
    ("flag", _anyone(rf"(?:reverted|undid|rolled back|disabled|killed){_OBJECT} flag")),
    ("flag", _did("disabled|flipped")),
    ("flag", rf"{_CLAUSE}(?:the )?(?:\S+ )?flag{_HAS}{_JUST}(?:off|disabled|killed|reverted)\b"),
    ("rollback", _anyone(rf"rolled{_OBJECT} back|rolled-?back|reverted|undid|did the roll-?back")),
    ("rollback", rf"{_CLAUSE}(?:the )?(?:roll-?back|revert){_IS_LIVE}"),
    ("rollback", rf"{_CLAUSE}(?:we(?:'re| are) )?back on (?:v?\d+\.\d|the (?:old|previous) )"),
    (
        "rollback",
        rf"{_CLAUSE}(?:{_SUBJECT}(?:'m|'re|'s| am| are| is) )?{_JUST}(?P<going>rolling{_OBJECT} back"
        r"|reverting|(?:start|kick|runn|do|trigger)(?:ing|ed)(?: off)? (?:a|the) roll-?back"
        r"|roll-?back (?:is )?(?:in progress|under ?way|started))\b",
    ),
    ("advised", rf"{_did('applied (?:the|your) fix|did what you')}|{_CLAUSE}(?:the )?fix{_IS_LIVE}"),
    ("other", _anyone("patched|renewed|redeployed|failed over")),
    ("other", _anyone("(?:deployed|shipped|pushed) (?:a|the) (?:hot)?fix")),
    ("other", _did(rf"{_BY_HAND}|killed|raised|increased|bumped|lowered|rotated|freed")),
    ("other", rf"{_CLAUSE}{_PERSON}{_HAS}{_JUST}(?:{_BY_HAND}) (?:the|it|them|our)\b"),
    ("other", rf"{_CLAUSE}(?:\S+ ){{1,4}}(?:{_BY_HAND}) by {_PERSON}"),
    ("other", rf"{_CLAUSE}(?:the )?(?:hotfix|fail-?over){_IS_LIVE}"),
]
_NOT_DONE = _pattern(
    # "Rolling back" as the subject of a sentence, a fix that has yet to ship, one that did not take,
    # and something done before the trouble.
    r"^(?:just |now )?rolling(?: [^\s,;]+){0,5}? back(?: (?!and |so |but |as |it |this )[^\s,;]+){0,4}?"
    r" (?:is|was|has|did|does|will|won|would|could|can|should|may|means|takes|needs|breaks|failed)(?:n?'t)?\b"
    r"|(?:\bnot|n't)(?: yet| been)* (?:deployed|live|merged|released|shipped|out)\b|\b(?:for|in) review\b"
    r"|^[^,;]* before (?:this|it|that|the \w+)\b"
    r"|\b(?:locally|on (?:my|a) (?:branch|laptop|machine))\b|\bbut (?:it|that|the roll-?back) failed$"
)
_NOT_THE_SYSTEM = _pattern(
    r"\b(?:my|the|this|that) (?:alerts?|monitors?|pager|notifications?|camera|mic|comment|message|docs?"
    r"|runbook|dashboard|status page)(?: off| back)?(?:$|[,;]| (?:for|so|and|to)\b)"
    r"|\braised (?:an? |the )?(?:ticket|issue)"
)
_ENVIRONMENTS = [environment_spellings(name) for name in ("production", "staging", "development")]
_LONG_AGO = _pattern(
    r"\b(?:yesterday|last (?:time|night|week|month|year)|(?:days|weeks|months) ago"
    r"|in (?:jan|febr)uary|in (?:march|april|may|june|july|august|\w+ber))\b"
)

_IT_IS = r"(?:it|this|that)(?:'?s| is| was)"
_THING = r"([^,;:]{2,80}?)"
_CLAUSE_END = r"(?= (?:because|since|as|but|which)\b| [-–—] |[,;:]|$)"
_CLEARS = _pattern(
    rf"{_CLAUSE}(?:{_IT_IS} not|(?:it|this|that) (?:isn'?t|wasn'?t|can'?t be)|not|rule out|ignore"
    rf"|don'?t blame|(?:i|we)(?:'ve| have| can)? (?:already )?(?:ruled? out|cleared)) {_THING}{_CLAUSE_END}"
    rf"|{_CLAUSE}{_THING}(?:'s| )(?:(?:(?:is|was)? not|isn'?t|wasn'?t|can'?t be) "
    r"(?:the (?:\w+ )?(?:cause|problem|issue|culprit)"
    r"|to blame|related|involved|it)|(?:is|was) (?:innocent|unrelated|harmless|a red herring|ruled out)"
    r"|ha[sd] nothing to do with|did(?: not|n'?t) cause)\b"
    rf"|^((?:\S+ ){{0,3}}(?:{_RELEASE}|flag)) (?:is|was) fine{_CLAUSE_END}"
)
_WRONG = _pattern(
    rf"^(?:{_IT_IS} |you(?:'re| are|(?:'ve)? got (?:it|this)) )?"
    r"(?:wrong(?: guess| answer| cause)?|incorrect|not it|not right)(?:$|[,;:])"
)
_NO_CAUSE = (
    r"(?:not|still|being|be|(?:as )?yet|to be|tb[acd]|n/a|pending|un(?:known|clear|confirmed|determined)"
    r"|under (?:investigation|review)|what|hard to|a mystery|fixed|found|resolved|mitigated|identified"
    r"|(?:first )?(?:reported|noticed|seen|detected))"
)
_CAUSE = _pattern(
    r"(?:^|[,;:] )(?:(?:the )?(?:(?:real|actual|root) ){0,2}(?:cause|culprit|rca)(?: is| was|:| =)"
    r"|found (?:it|the (?:root )?cause)(?::| [-–—])"
    r"|the (?:(?:real|actual) (?:problem|issue) is|(?:real |actual )?(?:problem|issue) was)"
    rf"|{_IT_IS} (?:caused by|due to|actually(?= (?:the|an?|our) ))|turn(?:s|ed) out it was)"
    rf" (?!{_NO_CAUSE}\b)(.{{3,}})"
    rf"|^{_IT_IS} (.{{3,}}) after all$"
)
_INSTEAD = _pattern(rf"(?:^|[,;] ){_IT_IS} (?:actually |really )?((?:the|an?|our) .{{2,}})")
_DOUBT = _pattern(
    r"\b(?:maybe|perhaps|possibly|probably|(?:un)?likely|might|think|guess|suspect|seems?"
    r"|wonder|not sure|unless|if)\b"
)
_FILLER = _pattern(r"^(?:(?:ok(?:ay)?|no|nope|yes|so|fyi|actually|please|can you|could you)\b[ ,:]*)+")
_EMPHASIS = _pattern(
    r"\b(?:(?:i'?m )?(?:pretty|quite|100%) sure(?: that)?|definitely|certainly|clearly) "
    r"|(?<!\S):[a-z+][\w+:-]*:(?!\S)|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"
)
"""Emphasis and emoji, which are removed before a statement is matched."""
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")


def commands_in(text: str) -> list[Command]:
    """The commands in a message, in the order in which to carry them out."""
    if memo := _memo(text):
        return [memo]
    words = _plain(text)
    if order := next((order for order, pattern in _ORDERS.items() if pattern.fullmatch(words)), None):
        return [order]
    if match := _MUTE.fullmatch(words):
        return [Mute(_mute_length(match[1]))]
    if asks_for_postmortem(text):
        return []
    sentences = list(_sentences(text))
    if any(_DEPLOY.search(sentence.rstrip("?")) for sentence in sentences):
        whose = (match[1] or match[2] for match in _WHOSE.finditer(words))
        service = next((word for word in whose if not _NO_NAME.fullmatch(word)), None)
        return [DeployQuestion(bool(_KEEP_ON.search(words)), service)]
    asks_to_watch = any(_WATCH.search(sentence.rstrip("?")) for sentence in sentences)
    stated = [statement for sentence in sentences if (statement := _stated(sentence))]
    found = (_correction(stated), _fix(stated), ThreadOrder("watch") if asks_to_watch else None)
    return [command for command in found if command]


def asks_for_postmortem(text: str) -> bool:
    words = _plain(text)
    about_the_past = re.match(r"(?:did|have|has|who|when|where|why|should|how)\b", words)
    declines = re.search(r"\b(?:don't|do not|no need to) (?:draft|write|create|make|start)\b", words)
    return bool(_POSTMORTEM.search(words)) and not (about_the_past or declines)


def _memo(text: str) -> Memo | None:
    if match := _REMEMBER.fullmatch(" ".join(text.split())):
        return Memo("remind" if _ERRAND.match(match[1]) else "remember", match[1])
    if match := _LIST.fullmatch(_plain(text)):
        return Memo("list", match[1] or "")
    match = _FORGET.fullmatch(_plain(text))
    return Memo("forget", match[1] or match[2]) if match else None


def _mute_length(typed: str | None) -> timedelta | None:
    if typed is None:
        return DEFAULT_MUTE
    with suppress(ValueError):
        length = parse_duration(re.sub(r"^an? ", "1", typed))
        return length if timedelta() < length <= LONGEST_MUTE else None
    return None


def _sentences(text: str) -> Iterator[str]:
    """The message's normalised sentences, without lines quoted with >, which are somebody else's."""
    for sentence in _SENTENCE_END.split(_EMPHASIS.sub("", re.sub(r"(?m)^>.*", "", text[:_LONGEST]))):
        words = " ".join(re.sub('[`*“”"]', "", sentence).replace("’", "'").split()).rstrip(".! ")
        if words := _FILLER.sub("", words).removesuffix(" please").rstrip(","):
            yield words


def _stated(sentence: str) -> str:
    """The sentence without a trailing request or question. Empty for a guess or an old event."""
    if request := _WATCH.search(sentence.rstrip("?")):
        sentence = re.sub(r"(?i)(?:[ ,;-]|\band|\bplease|\bcan you)+$", "", sentence[: request.start()])
    elif sentence.endswith("?"):
        sentence = sentence.rpartition(",")[0]
    return "" if _DOUBT.search(sentence) or _LONG_AGO.search(sentence) else sentence


def _fix(statements: list[str]) -> FixReport | None:
    for statement in reversed(statements):
        for kind, pattern in _FIXES:
            if match := re.search(pattern, statement, re.IGNORECASE):
                text = statement[match.start() :].lstrip(",;: -–—")
                deed = re.split(r"[,;]| but | and (?:the|it)\b", text)[0]
                if _NOT_DONE.search(text) or _NOT_THE_SYSTEM.search(deed):
                    break
                if match.groupdict().get("other") and _PROGRAMS_OWN.search(deed):
                    break
                places = (each for each in _ENVIRONMENTS if any(names(deed, name) for name in each))
                is_done, is_own = (not match.groupdict().get(name) for name in ("going", "other"))
                return FixReport(kind, text, deed, is_done, is_own, sum(places, ()))
    return None


def _correction(statements: list[str]) -> Correction | None:
    wrong = any(map(_WRONG.search, statements))
    cleared = tuple(
        match[1] or match[2] or match[3] for each in statements for match in _CLEARS.finditer(each)
    )
    # After a denial, "it's the flag" names the cause. Alone it could be about anything.
    patterns = (_CAUSE, _INSTEAD) if wrong or cleared else (_CAUSE,)
    causes = (match for pattern in patterns for each in statements if (match := pattern.search(each)))
    cause = next((next(filter(None, match.groups())) for match in causes), "")
    return Correction(wrong, cleared, cause) if wrong or cleared or cause else None


def _plain(text: str) -> str:
    words = _EMPHASIS.sub("", text[:_LONGEST]).replace("’", "'")
    words = re.sub(r"[`*“”\",]|(?<![^\W_])_|_(?![^\W_])", " ", words)
    return " ".join(words.casefold().split()).rstrip(".!? ").removeprefix("please ").removesuffix(" please")
