"""What links a change to a fault, besides its timing."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from sre_bot.domain.topology import STORES
from sre_bot.triage.explain.explanation import Explanation, Feature
from sre_bot.triage.explain.signs import TELLING
from sre_bot.triage.explain.situation import Situation
from sre_bot.triage.findings import (
    BrokenObject,
    BuildUp,
    Concentration,
    FailingLine,
    FailingRoute,
    Finding,
    LogShift,
    NewError,
)
from sre_bot.triage.gather.edits import Edit
from sre_bot.triage.gather.identifiers import distinctive_names, names_in, spelt, stems_in
from sre_bot.triage.gather.releases import Release

_REMOVED = 1.8
_ADDED = 1.2
_VERSION = 1.2
_RETUNED = 1.1
_ON_THE_SUBJECT = 0.7
_SHARES_WORDS = 0.35
_FAILING_FILE = 0.5
_FAILING_LINE = 0.9
_MIGRATED = 0.7
_RECONFIGURED = 0.3
_STARTED_BUILD_UP = 0.7
_KEYWORDS = {"return", "await", "const", "let", "var", "self", "this", "new", "def", "err", "nil", "ctx"}
_GENERIC_STEMS = stems_in(
    "turned rollout enabled disabled from true false version config flag error failed request"
)
_FEW_LINES = 3
_IN_COMMON = 2
_SMALL_CHANGE = 40
"""A change with more edits than this matches almost any topic, so its ties count half."""
_GENERIC_SUFFIX = re.compile(r"[-_](service|svc|api|server|db)$")


def ties_between(release: Release, fault: Explanation, situation: Situation) -> list[Feature]:
    """The strongest tie of each kind (content, file, version and so on), strongest first."""
    witnesses = _describing_findings(fault, situation)
    words = " ".join(map(_words, witnesses))
    kinds = (
        _in_content(release, fault, words, situation),
        _in_place(release, witnesses, situation),
        _in_version(release, fault, words, situation),
        _in_infrastructure(release, fault, witnesses, situation),
        _in_build_up(release, fault, situation),
        _in_shared_data(release, fault, situation),
    )
    best = (max(kind, key=lambda tie: tie.points, default=None) for kind in kinds)
    return sorted(filter(None, best), key=lambda tie: -tie.points)


def is_unrelated(release: Release, fault: Explanation, situation: Situation) -> bool:
    """Whether the whole diff was read, is a few lines of code, and has next to no words in common with the
    errors."""
    content, witnesses = release.content, _describing_findings(fault, situation)
    errors = [one for one in witnesses if isinstance(one, NewError)]
    # A change that breaks another service's API contract seldom shares words with the error there.
    if release.service != fault.lead.entity and situation.topology.kind(fault.seat) not in STORES:
        return False
    if not (
        content.whole and errors and not fault.playbook.builds_up and 0 < len(content.edits) <= _FEW_LINES
    ):
        return False
    if not all(edit.new and edit.in_code and edit.old != edit.new for edit in content.edits):
        return False
    said = " ".join(f"{one.quote} {one.failure.text} {one.file or ''} {one.endpoint or ''}" for one in errors)
    done = " ".join(f"{PurePosixPath(edit.path or '').stem} {edit.text}" for edit in content.edits)
    return len(stems_in(said) & stems_in(done)) < _IN_COMMON


def _describing_findings(fault: Explanation, situation: Situation) -> list[Finding]:
    """The findings whose text describes the fault, to be compared with a change."""
    own = [
        one
        for name in dict.fromkeys((fault.seat, fault.lead.entity))
        for one in situation.at(name, Finding)
        if isinstance(one, NewError | BrokenObject)
        or (isinstance(one, LogShift) and one.trend in ("new", "surging"))
        if situation.force(one) >= TELLING / 2
    ]
    return list(dict.fromkeys([fault.lead, *own]))


def _words(finding: Finding) -> str:
    if isinstance(finding, NewError):
        return finding.failure.text
    if isinstance(finding, FailingRoute):
        return f" {finding.path or ''} {finding.upstream or ''}"
    return finding.quote if isinstance(finding, BrokenObject | LogShift) else ""


def _in_content(release: Release, fault: Explanation, words: str, situation: Situation) -> Iterator[Feature]:
    content, playbook = release.content, fault.playbook
    sufferers = stems_in(f"{fault.seat} {situation.subject.service}")
    # A flag has no diff, but is often named after the code that it enables, so match the file's name.
    file = fault.lead.file if isinstance(fault.lead, NewError) and release.kind == "flag" else None
    stems = stems_in(f"{words} {PurePosixPath(file or '').stem}")
    stems -= stems_in(" ".join(situation.topology.names))
    edits = sorted(
        (edit for edit in content.edits if not edit.is_wording),
        key=lambda edit: (len((stems | sufferers) & stems_in(edit.text)), bool(edit.old and edit.new)),
        reverse=True,
    )
    dilution = 1.0 if len(edits) <= _SMALL_CHANGE else 0.5
    entities = {spelt(name) for name in situation.topology.names}
    named = distinctive_names(words) - entities
    for name in sorted(named & content.removed):
        yield Feature("removed a name", _REMOVED, about=name, edit=_with_name(edits, name))
    for name in sorted(named & content.added):
        if not (edit := _with_name(edits, name)) or not edit.is_cosmetic:
            yield Feature("added a name", _ADDED * dilution, about=name, edit=edit)
    spellings = _spellings_of_callees(release, fault, situation)
    is_store = situation.topology.kind(fault.seat) in STORES or playbook.is_at_store
    for edit in edits if _can_reach(release, fault, situation) else ():
        retuned = {1: playbook.raised, -1: playbook.lowered}.get(edit.direction, ())
        opposite = {1: playbook.lowered, -1: playbook.raised}.get(edit.direction, ())
        if _matches(retuned, edit) or any(pattern.search(edit.within) for pattern in retuned):
            yield Feature("retuned", _RETUNED, edit=edit)
        elif _matches(opposite, edit) and not edit.in_dependencies:
            continue
        elif _is_on_the_subject(edit, fault, situation):
            yield Feature("on the subject", _ON_THE_SUBJECT * dilution, edit=edit)
        elif edit.in_migration and is_store:
            yield Feature("migrated the store", _MIGRATED - 0.05, edit=edit)
        elif edit.is_cosmetic:
            continue
        elif (edit.path or not release.is_deploy) and _is_about(edit, spellings, stems, playbook.outside):
            # One shared word between a setting and a log line is often chance, so it is a weaker tie.
            if (
                not edit.path
                and len(stems & stems_in(edit.text) - _GENERIC_STEMS) < _IN_COMMON
                and fault.playbook.vague
            ):
                yield Feature("shares its words", _SHARES_WORDS, edit=edit)
            else:
                yield Feature("on the subject", _ON_THE_SUBJECT * dilution - 0.1, edit=edit)
        elif not playbook.outside and _shares_words(edit, stems):
            yield Feature("shares its words", _SHARES_WORDS * dilution, edit=edit)


def _spellings_of_callees(release: Release, fault: Explanation, situation: Situation) -> set[str]:
    callees = filter(None, {fault.facts.get("host"), fault.seat} - {release.service})
    spellings = {spelt(one) for name in callees for one in (name, _GENERIC_SUFFIX.sub("", name))}
    # Code refers to `redis-main` by its product name, `redis`.
    parts = re.split(r"[-_]", fault.seat) if release.service != fault.seat else []
    return spellings | {part for part in parts if len(part) > 3 and situation.topology.kind(part) in STORES}


def _is_on_the_subject(edit: Edit, fault: Explanation, situation: Situation) -> bool:
    """Whether the edit matches the playbook's `in_changes` patterns, such as a pool size for a full pool.

    When a neighbouring job is blamed, edits to its schedule or concurrency match too.
    """
    playbook = fault.playbook
    if _matches(playbook.in_changes, edit):
        return not edit.is_cosmetic or playbook.builds_up
    of_a_job = situation.playbook("neighbour", fault.origin).in_changes if fault.neighbour else ()
    # Also match the enclosing section, for a setting or a moved line: `size: 5` under `pool:`.
    heading = "" if edit.in_code and edit.old != edit.new else edit.within
    return not edit.is_cosmetic and (
        any(one.search(heading) for one in playbook.in_changes)
        or any(one.search(f"{edit.path or ''} {edit.text}") for one in of_a_job)
    )


def _can_reach(release: Release, fault: Explanation, situation: Situation) -> bool:
    """Whether the change could affect the faulty service, as another service's memory limit cannot."""
    if release.service in (fault.origin, fault.seat, fault.lead.entity) or not release.is_deploy:
        return True
    # Another service's code can raise this one's CPU only by calling it.
    senders = situation.topology.upstream(fault.seat)
    if (
        "cpu" in fault.playbook.signs
        and senders
        and release.service not in senders
        and situation.topology.kind(fault.seat) not in STORES
    ):
        return False
    is_shared = situation.topology.kind(fault.seat) in STORES or fault.playbook.at != "service"
    return not isinstance(fault.lead, BrokenObject) and (is_shared or not fault.playbook.relayed)


def _is_about(edit: Edit, callees: set[str], stems: set[str], is_outside: bool) -> bool:
    """Whether the edit is code that names the callee, or a library or setting that the error names."""
    if edit.path and not edit.in_dependencies:
        return not is_outside and bool(callees & names_in(edit.text))
    return bool((stems & stems_in(edit.text)) - _GENERIC_STEMS) and (edit.in_dependencies or not is_outside)


def _shares_words(edit: Edit, stems: set[str]) -> bool:
    """Whether the edit shares several words with the failure, and changed at least one of them."""
    shared = (stems & stems_in(edit.text)) - _GENERIC_STEMS
    return bool(shared & edit.changed_stems) and len(shared) >= _IN_COMMON


def _in_place(release: Release, witnesses: Sequence[Finding], situation: Situation) -> Iterator[Feature]:
    for error in witnesses:
        if not isinstance(error, NewError) or error.entity != release.service:
            continue
        # For an external fault, the stack trace shows only where the call was made, not what broke.
        if error.failure.playbook and error.failure.playbook.outside:
            continue
        line = next(
            (one for one in situation.at(error.entity, FailingLine) if one.error.file == error.file), None
        )
        for edit in release.content.edits:
            if edit.path and not edit.is_cosmetic and _is_failing_file(edit.path, error, line):
                if line and edit.new == line.text:
                    yield Feature("changed the failing line", _FAILING_LINE, line, edit.path, edit)
                else:
                    yield Feature("changed the failing file", _FAILING_FILE, about=edit.path, edit=edit)


def _in_version(release: Release, fault: Explanation, words: str, situation: Situation) -> Iterator[Feature]:
    for one in situation.at(release.service, Concentration):
        if one.role == "version" and one.of != "load" and release.is_known_as(one.value):
            yield Feature("only its version", _VERSION, one, one.value)
    for one in situation.at(fault.seat, Concentration):
        if one.role == "other" and one.value == release.service and fault.seat != release.service:
            yield Feature("only its calls", _ON_THE_SUBJECT, one)
    is_named_in_failure = isinstance(fault.lead, BrokenObject) or not release.is_deploy
    for ref in release.identifiers if is_named_in_failure else ():
        if (
            len(ref) > 3
            and re.search(rf"(?<![\w.]){re.escape(ref)}(?!\.?\w)", words)
            and release.previous != ref
        ):
            yield Feature("names its version", _VERSION, about=ref)


def _in_infrastructure(
    release: Release, fault: Explanation, witnesses: Sequence[Finding], situation: Situation
) -> Iterator[Feature]:
    """Ties a config change in a store or proxy to failing calls to it. Such changes are too rare to be
    chance."""
    peers = {one.peer for one in witnesses if isinstance(one, NewError)} | {fault.origin, fault.seat}
    if isinstance(fault.lead, NewError) and fault.lead.peer:
        on_the_way = situation.topology.upstream(fault.lead.peer)
        peers |= {name for name in situation.topology.downstream(fault.lead.entity) if name in on_the_way}
    is_infrastructure = situation.topology.kind(release.service) not in ("service", "job")
    if release.kind == "config" and is_infrastructure and release.service in peers:
        yield Feature("reconfigured what it calls", _RECONFIGURED, about=release.service)


def _in_shared_data(release: Release, fault: Explanation, situation: Situation) -> Iterator[Feature]:
    """Ties a change in a service that shares a store, if it edits fields that the failing line uses."""
    reader = fault.lead.entity
    if release.service not in situation.topology.sharing_a_store(reader):
        return
    for line in situation.at(reader, FailingLine):
        used = {name for name in names_in(line.text) if len(name) > 2} - _KEYWORDS
        for edit in release.content.edits:
            if not edit.is_cosmetic and len(used & names_in(edit.text)) > _IN_COMMON:
                yield Feature("on the subject", _ON_THE_SUBJECT, edit=edit)


def _in_build_up(release: Release, fault: Explanation, situation: Situation) -> Iterator[Feature]:
    """Ties a change to a metric that began to climb at its release and hit its limit at the onset."""
    for one in situation.at(fault.origin, BuildUp) if release.service == fault.origin else ():
        if one.ran_out and one.onset and abs(one.onset - release.time) <= (situation.now - one.onset) / 10:
            yield Feature("started a build-up", _STARTED_BUILD_UP, one, one.metric)


def _matches(patterns: Sequence[re.Pattern[str]], edit: Edit) -> bool:
    return any(pattern.search(line) for pattern in patterns for line in (edit.old, edit.new) if line)


def _with_name(edits: Sequence[Edit], name: str) -> Edit | None:
    return next((edit for edit in edits if name in names_in(edit.text)), None)


def _is_failing_file(path: str, error: NewError, line: FailingLine | None) -> bool:
    """Without a stack trace, the message may still name the file: `at check (/app/title.js:2:25)`."""
    if file := line.path if line else error.file:
        return _same_file(path, file)
    return f"/{PurePosixPath(path).name}:" in error.failure.text


def _same_file(one: str, other: str) -> bool:
    """Compares the last two path parts, since stack traces and repositories use different roots."""
    first, second = (PurePosixPath(path.replace("\\", "/").strip("/")).parts for path in (one, other))
    depth = min(len(first), len(second), 2)
    return first[-depth:] == second[-depth:]
