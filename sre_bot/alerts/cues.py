"""Whether a post is a firing alert, a recovery or neither, from cues that any sender may use."""

import re
from typing import Literal

from sre_bot.alerts.post import Post
from sre_bot.domain.labels import status_label

Status = Literal["firing", "recovered"]

_FIRING = (
    r"firing|(?:re-?)?triggered|alerting|critical|warn(?:ing)?|no ?data|problem|down|(?:re-?)?opened|open"
    r"|regress(?:ed|ion)|escalat(?:ed|ing)|renotify|insufficient[_ ]data|active|error|failed|failing"
    r"|ausgelöst|kritisch|warnung|störung|déclench[ée]e?|critique|activad[ao]|disparad[ao]|cr[ií]tic[ao]"
    r"|проблема|критично|авария|障害|発生|警告|告警|触发|장애|발생"
)
_RESOLVED = (
    r"resolved|recovered|cleared|back to normal|back (?:up|online)|behoben|gelöst|entwarnung"
    r"|résolue?|rétablie?|resuelt[ao]|recuperad[ao]|restablecid[ao]|resolvid[ao]|normalizad[ao]|risolt[ao]"
    r"|wiederhergestellt|opgelost|hersteld|rozwiązan[ye]|решен[оа]?|восстановлен[оа]?|устранен[оа]?"
)
_RESOLVED_UNSPACED = r"復旧|解決|解消|回復|已?恢复|已解决|해결|복구"
# These mean a recovery only where a status is expected: "Recovery job failed" is an alert.
_RECOVERED = rf"{_RESOLVED}|{_RESOLVED_UNSPACED}|recovery|ok|up|normal|closed|fixed|healthy|auto-?resolved"
# These say only that the post is about an alert.
_NOUN = r"alert[ea]?|alarm[ea]?|incident[e]?|issue|monitor|new|p[0-5]|sev-?\d|アラート"
_HANDLING = r"ack(?:nowledged|ed)?|(?:re)?assigned|snoozed|muted|silenced|archived|ignored|note added"

_WORD = rf"(?:{_FIRING}|{_RECOVERED}|{_NOUN}|{_HANDLING})"
_STATUS_WORDS = rf"{_WORD}(?:[ _]{_WORD}){{0,2}}"
_PREFIX = re.compile(
    rf"[\[(【]\s*(?P<a>{_WORD}(?:(?::\d+)?[ ,|/_-]+{_WORD}){{0,3}}(?::\d+)?)\s*[\])】][\s:：-]*"
    rf"|(?P<b>{_STATUS_WORDS})(?: #\d+)?\s*(?:[:：!|]|[-–—] |$)\s*"
    r"|(?P<c>(?-i:RESOLVED|RECOVERED|RECOVERY|FIRING|PROBLEM|CRITICAL|WARNING|ALARM|ALERT|OK))\s+"
    r"|#\d+:?\s+",
    re.IGNORECASE,
)
_TAG_PREFIX = re.compile(r"\[[^\]]{1,40}\]\s*")
_TRANSITION = re.compile(rf"\b{_WORD}\s*(?:->|→|=>|\bto\b)\s*({_WORD})\b", re.IGNORECASE)
_ENDING = re.compile(
    rf"(?:\s(?:is|are|ist|est|está|went) (?:now |back |wieder )?|\s[-–—|] |\s[\[(])({_FIRING}|{_RECOVERED})"
    r"(?: again)?(?=[\])]?(?:[.!,:]|$| \(| after ))",
    re.IGNORECASE,
)
_SAYS_RESOLVED = re.compile(
    rf"(?:\s(?:has been|has|have|is|was|ist|wurde|a été|est|ha sido|foi))?\s*\b(?:{_RESOLVED})\b"
    rf"|(?<!未)(?:{_RESOLVED_UNSPACED})"
    r"|\bno longer (?:firing|failing|down)|\bclosed (?:the )?(?:alert|incident)",
    re.IGNORECASE,
)
_NEGATED = re.compile(
    r"(?:\b(?:not|never|cannot|nicht|pas|non?|não|не)|n't)\b(?: \w+){0,2}\s*$", re.IGNORECASE
)
_SOMEONE_HANDLED = re.compile(
    rf"\b(?:{_HANDLING}) (?:by|to|(?:the )?(?:alert|incident)|#\d)|added (?:a )?note", re.I
)
_DIGEST = re.compile(
    r"\b(?:daily|weekly|monthly|morning|nightly|on-?call)(?: [\w-]+){0,2}"
    r" (?:report|summary|recap|review|hand-?o\w+)"
    r"|\bdigest\b|^reminder\b|\bstand-?up\b|\b(?:is|are) now on[ -]call|\b(?:scheduled|planned) maintenance"
    r"|(?:wochen|tages)bericht|zusammenfassung"
    r"|\b(?:resumen|resumo|rapport|résumé) (?:diari|seman|quotid|hebdo)"
    r"|週次|日次レポート|日报|周报",
    re.IGNORECASE,
)
_DEPLOY = re.compile(
    r"\b(?:deploy(?:ed|ing)|released|shipped|rolled (?:out|back)|rolling out|promoted|merged)\b"
    r"|\bsynced\b|\b(?:deploy(?:ment)?|release|rollout|rollback|build|pipeline|workflow|sync)\b.{0,100}"
    r"\b(?:start(?:ed|ing)|succe\w+|complete[d]?|finished|passed|done"
    r"|in progress|is live|approved|to prod\w*)\b"
    r"|\bpull request\b|\bmerge request\b|\bnew commits?\b|\bnew (?:release|version|deploy\w*)\b"
    r"|bereitgestellt|ausgerollt|déployée?|déploiement|desplegad[ao]|despliegue|implantad[ao]|デプロイ|部署|배포",
    re.IGNORECASE,
)
_TROUBLE = re.compile(
    r"\b(?:fail\w*|errors?|stuck|down|degraded|timed out|timeouts?|crash\w*|unhealthy|outage|late"
    r"|overdue|missing|not|high|exceed\w*|fehl\w+|éch\w+|fall[óoi]\w*|falh\w+)\b|失敗|失败|실패",
    re.IGNORECASE,
)


def read_status(post: Post) -> Status | None:
    """None for a post that should start nothing. When in doubt, it is firing."""
    words, title = split_headline(post.headline)
    for stated in (" ".join(words), status_label(post.labels)):
        if transition := _TRANSITION.search(stated):
            stated = transition[1]
        if _has(_HANDLING, stated):
            return None
        if _has(r"firing(?!:0)", stated):
            return "firing"
        if _has(_RECOVERED, stated) and not _is_notice(post, title):
            return "recovered"
        if words and _has(_FIRING, " ".join(words)) and not _has(_RECOVERED, status_label(post.labels)):
            return "firing"
    if _SOMEONE_HANDLED.search(post.headline) or _is_notice(post, title) or not post.lines:
        return None
    if ending := _TRANSITION.search(post.headline) or _ENDING.search(post.headline):
        return "recovered" if _has(_RECOVERED, ending[1]) and post.colour != "red" else "firing"
    resolved = _SAYS_RESOLVED.search(title)
    if resolved and post.colour != "red" and not _NEGATED.search(title[: resolved.start()]):
        return "recovered"
    return (
        "recovered" if post.colour == "green" and not _has(_FIRING, status_label(post.labels)) else "firing"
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
    return words, "".join(tags) + headline[position:]


def without_status(title: str) -> str:
    """What "api is down" and "api is back up" have in common."""
    status = _ENDING.search(title) or _SAYS_RESOLVED.search(title)
    return title[: status.start()] if status and status.start() else title


def _is_notice(post: Post, title: str) -> bool:
    if _DIGEST.search(title):
        return not _has(r"failed|failing|stuck|late|overdue|missing|not", title.partition(":")[0])
    # A commit message after the colon may well mention errors.
    subject = re.split(r": | [·—] ", title)[0]
    status = status_label(post.labels)
    deploy = _DEPLOY.search(f"{title} {status}")
    return bool(deploy) and not _TROUBLE.search(f"{subject} {status}") and post.colour != "red"


def _has(words: str, text: str) -> bool:
    return bool(re.search(rf"(?<![^\W_])(?:{words})(?![^\W_])", text, re.IGNORECASE))
