"""Parses an error for its kind of fault, the peer that was called, and the identifiers that it names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sre_bot.domain.topology import STORES, EntityKind, Topology
from sre_bot.summaries.log_events import LogEvent
from sre_bot.summaries.log_events.keys import key_of
from sre_bot.summaries.log_events.own_words import own_words
from sre_bot.triage.advise.playbooks import Playbook
from sre_bot.triage.gather.identifiers import distinctive_names, is_source_file

_LONGEST = 1000
_HOST = r"(?P<host>[a-z0-9][\w-]*(?:\.[\w-]+)*)"
_DOTTED = r"(?P<host>[a-z0-9][\w-]*(?:\.[\w-]+)+)"
_PORT = r"(?::(?P<port>\d{2,5}))"
# Patterns for the address of a call's peer, most reliable first.
_ADDRESSES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\bupstream\W{{1,3}}\w+://{_HOST}{_PORT}?",
        rf"\d->{_HOST}{_PORT}",
        rf"\blookup {_HOST}(?= on |: no such)",
        rf"(?:getaddrinfo \w+|UnknownHostException:|resolve(?: host)?:?|host name) [\"']?{_HOST}",
        rf"\(host=[\"']{_HOST}[\"'], port=(?P<port>\d+)",
        rf"server (?:at|on) [\"']{_HOST}[\"'](?:.{{0,30}}port (?P<port>\d+))?",
        rf"\b[a-z][a-z+]*://(?:[^\s/@]+@)?{_HOST}{_PORT}?",
        rf"(?:\btcp|\bto|\bat|\bfrom|ECONN\w+|ETIMEDOUT|refused:|->|\() ?/?{_HOST}(?:/[\d.]+)?{_PORT}\b",
        rf"(?:\bto|\bfrom|\bcalling) {_DOTTED}(?<=[a-z])",
        rf"{_DOTTED}(?<=[a-z]) (?:answered|returned|responded|did not|timed out|is unavailable)",
    )
]
# Matches a status that the service received from a call, not one that it sent, as in an access log.
_STATUS_OF_A_CALL = re.compile(
    r"(?:returned|responded(?: with)?|answered|replied|got|unexpected|(?:after|with) status|indicate success"
    r"|\bhttp(?==)|upstream.status|response code|resulted in a|(?:client|server) error)"
    r"(?: (?:status|code|HTTP))*\W{1,3}([45]\d\d)\b"
    r"|\b([45]\d\d) (?:client error|server error|on [A-Z]+ request)|\[([45]\d\d)[ \]].{0,40}during"
    r"|https?://\S+ .{0,12}status\W{1,3}([45]\d\d)\b",
    re.IGNORECASE,
)
_STATUS_IN_AN_EXCEPTION = re.compile(
    r"^([45]\d\d)\b(?![.,]\d)|: ([45]\d\d)\W*$|\b(?:HTTP|status|code)\W{1,3}([45]\d\d)\b", re.IGNORECASE
)
# gRPC clients report a call that never arrived with these two codes. Any other comes from the server.
_ANSWER_OF_A_CALLEE = re.compile(r"rpc error: code = (?!Unavailable|DeadlineExceeded)")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ACCESS_LINE = re.compile(r"[A-Z]{3,7} /\S* \d{3}")
_REQUEST_IDS = re.compile(r"(?i)(?:,? (?:request|req|trace|span|correlation)[_.-]?id=\S+)+$")
_TERSE = 2
_MOST_FIELDS = 4
_UNINFORMATIVE_FIELD = re.compile(r"(?i:(^|[._])(id|pid|logger|thread|name|module|v|time|ts))$|[a-z]I[dD]$")
_CLIENT_FIELDS = re.compile(r"\b(?:referr?er|client|origin|user.agent)[\"']?[:=] ?(?:\"[^\"]*\"|\S+)", re.I)
_HELP_LINK = re.compile(
    r"\b(?:see|visit|refer to|look at|more (?:info|detail)\w*|background on|documentation|docs|learn more)\b"
    r"[^/]{0,90}https?://\S+",
    re.IGNORECASE,
)
_PEER_FIELDS = re.compile(
    r"(?:^|[._])(?:upstream(?:_\w+)?|peer(?:[._]\w+)*|target|backend|dependency|callee)$"
)
_PORTS: dict[str, EntityKind] = {
    **dict.fromkeys(("5432", "6432", "3306", "1433", "27017", "9042", "9200"), "datastore"),
    **dict.fromkeys(("6379", "11211"), "cache"),
    **dict.fromkeys(("9092", "5672", "4222"), "queue"),
}
_CLIENTS: dict[EntityKind, re.Pattern[str]] = {
    "cache": re.compile(r"redis|jedis|lettuce|memcache|valkey|\bcache\b", re.I),
    "queue": re.compile(r"kafka|amqp|rabbit|\bpika\b|\bbroker", re.I),
    "datastore": re.compile(
        r"sql|psycopg|postgres|\bpq:|\bPG::|jdbc|hikari|mongo|ActiveRecord|database|(elastic|open)search",
        re.I,
    ),
}
_ITEM = re.compile(
    r"\b(offset|message|msg|job|task|event|record|delivery|batch|sequence|file)(?:[ _-]?id)?"
    r"[\"']?[ =:#]+[\"']?((?=[\w.-]*\d)[\w.-]{2,}\w)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W_]+(?:[-_][^\W_]+)*")
_QUOTED_KEY = re.compile(r"'[\w.-]+'")


@dataclass(frozen=True)
class Failure:
    quote: str
    """The root cause, or else the message."""
    text: str
    """The message with its whole chain of exceptions."""
    type: str | None = None
    """The class of the root exception."""
    playbook: Playbook | None = None
    """The kind of fault, where it is recognised."""
    captured: Mapping[str, str] = field(default_factory=dict)
    """The named groups that the playbook's patterns captured."""
    host: str | None = None
    port: str | None = None
    peer_kind: EntityKind | None = None
    names: frozenset[str] = frozenset()
    """Fields, columns, settings and paths that the error names, normalised by `distinctive_names`."""
    is_access: bool = False
    """Whether it is an access-log line, which says only that a request failed."""
    is_passed_on: bool = False
    """Whether it quotes a callee's error, so that any failed call it mentions was the callee's."""
    is_second_hand: bool = False
    """Whether that callee's error in turn quotes one from its own callee."""

    @property
    def is_unanswered(self) -> bool:
        """The call never arrived, or its peer could not be found."""
        return self.playbook is not None and self.playbook.unseen_by_peer


def read_failure(event: LogEvent, line: str, service: str, playbooks: Sequence[Playbook]) -> Failure:
    """`line` is the entry as it was written, which a team's own patterns are matched against."""
    causes = [f"{raised.type}: {raised.message}"[:_LONGEST] for raised in reversed(event.exceptions)]
    peers = [
        f"to {value}"
        for name, value in event.fields.items()
        if _PEER_FIELDS.search(name) or (value.rpartition(":")[2] in _PORTS and ":" in value)
    ]
    text = " ".join([event.message[:_LONGEST], *(one for one in causes if one not in event.message)])
    usable = [playbook for playbook in playbooks if playbook.covers(service)]
    playbook, captured = recognise([line[:_LONGEST]], [one for one in usable if not one.bundled])
    # Do not match on an access log's status text, such as "Gateway Timeout": it is not the cause.
    is_access = bool(_ACCESS_LINE.fullmatch(event.message)) and not event.exceptions
    # Try the innermost exception first. Its wrappers say only what was being attempted.
    *raised, said, whole = (own_words(one[:_LONGEST]) for one in (*causes, text, line))
    if playbook is None:
        spelt_out = (_BETWEEN_WORDS.sub(" ", one.type) for one in reversed(event.exceptions))
        texts = [*raised, said, _besides_the_status(event) if is_access else whole, *spelt_out]
        playbook, captured = recognise(texts, [one for one in usable if one.bundled])
    if playbook is None and (code := _status(f"{said} {whole}", event)):
        playbook = next((one for one in usable if code in one.statuses), None)
    naming = " ".join(own_words(one, keep_names=True) for one in (*causes, text, *peers))
    host, port = _address(_HELP_LINK.sub("", _CLIENT_FIELDS.sub("", naming)))
    client = next((kind for kind, pattern in _CLIENTS.items() if pattern.search(said)), None)
    root = event.root_cause
    return Failure(
        quote=_REQUEST_IDS.sub("", _quote(event)),
        text=" ".join([text, *peers]),
        type=(root.type.rpartition(".")[2] or None) if root else None,
        playbook=playbook,
        captured=captured,
        host=captured.get("host") or host,
        port=port,
        peer_kind=_PORTS.get(port or "") or client,
        names=distinctive_names(text),
        is_access=is_access,
        is_passed_on=bool(_ANSWER_OF_A_CALLEE.search(whole)),
        is_second_hand=len(_ANSWER_OF_A_CALLEE.findall(said)) > 1,
    )


def _besides_the_status(access: LogEvent) -> str:
    return own_words(" ".join(f'{name}="{value}"' for name, value in access.fields.items())[:_LONGEST])


def _status(text: str, event: LogEvent) -> int | None:
    messages = (own_words(one.message[:_LONGEST]) for one in event.exceptions if one.type)
    raised = map(_STATUS_IN_AN_EXCEPTION.search, messages)
    status = _STATUS_OF_A_CALL.search(text) or next(filter(None, raised), None)
    return int(next(filter(None, status.groups()))) if status else None


def _quote(event: LogEvent) -> str:
    """The text to show. A structured line with a one- or two-word message also gets its main fields."""
    if not event.exceptions and (reason := event.fields.get("reason")) and reason not in event.quote:
        return f"{event.quote}: {reason}"
    if event.exceptions or len(event.quote.split()) > _TERSE:
        return event.quote
    known = {key_of(event.fields, meaning) for meaning in ("service", "environment", "instance", "trace_id")}
    pairs = [
        f"{name}={value}"
        for name, value in event.fields.items()
        if name not in known and not _UNINFORMATIVE_FIELD.search(name) and f"{name}=" not in event.quote
    ]
    # Put fields without digits first, since numbers differ from line to line.
    pairs.sort(key=lambda pair: not re.search(r"=\D*$", pair))
    return " ".join([event.quote, *pairs[:_MOST_FIELDS]])


def recognise(texts: Sequence[str], playbooks: Sequence[Playbook]) -> tuple[Playbook | None, dict[str, str]]:
    """Tries the texts in order, and returns the first matching playbook with its captured groups."""
    for text in texts:
        for playbook in playbooks:
            if matches := [match for pattern in playbook.text if (match := pattern.search(text))]:
                groups = (item for match in matches for item in match.groupdict().items())
                return playbook, {name: value for name, value in groups if value}
    return None, {}


def item_in(text: str) -> tuple[str, str] | None:
    """The unit of work that a line is about, such as ("offset", "8841207")."""
    match = _ITEM.search(text[:_LONGEST])
    return (match[1].lower(), match[2]) if match else None


def peer_of(failure: Failure, service: str, topology: Topology, addresses: Mapping[str, str]) -> str | None:
    """The entity that the failed call was to or, when that is unknown, its host.

    `addresses` gives the service that listens at each known `host:port` or IP address.
    """
    # An address in a store's own error is that of a client, not of a callee.
    if topology.kind(service) in STORES:
        return None
    if known := addresses.get(f"{failure.host}:{failure.port}") or addresses.get(failure.host or ""):
        return known if known != service else None
    # Skip callers: when an error names one, it is the sender of the request.
    others = [name for name in topology.names if name != service and name not in topology.callers(service)]
    names = {name.casefold(): name for name in (*others, *topology.callees(service))}
    host = (failure.host or "").casefold()
    if named := next((names[part] for part in (host, *host.split(".")) if part in names), None):
        return named
    if is_public(host) and not failure.peer_kind:
        return failure.host
    mentioned = [names[word] for word in _words(failure.text) if word in names]
    if called := [name for name in mentioned if name in topology.callees(service)]:
        return called[0]
    is_further = failure.is_passed_on and failure.playbook and failure.playbook.is_at_store
    reached = topology.downstream(service) if is_further else topology.callees(service)
    for candidates in (reached, [name for name in others if not topology.callers(name)]):
        alike = [name for name in candidates if topology.kind(name) == failure.peer_kind]
        if len(alike) == 1:
            return alike[0]
    if mentioned:
        return mentioned[0]
    return ":".join(filter(None, (failure.host, failure.port))) or None


def is_public(host: str) -> bool:
    return "." in host and not re.fullmatch(r"[\d.:]+", host)


def _address(text: str) -> tuple[str | None, str | None]:
    for pattern in _ADDRESSES:
        for match in pattern.finditer(text):
            if not is_source_file(match["host"]) and not match["host"].isdecimal():
                return match["host"], match.groupdict().get("port")
    return None, None


def _words(text: str) -> list[str]:
    """The error's words, without echoed data, in which a service's name may appear by chance."""
    return _WORD.findall(_QUOTED_KEY.sub(" ", own_words(text, keep_names=True)).casefold())
