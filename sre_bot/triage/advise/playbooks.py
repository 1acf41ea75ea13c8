"""Playbooks: how to recognise a kind of fault, and what to do about it."""

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, model_validator

from sre_bot.config.yaml_file import load_yaml
from sre_bot.domain.assessment import Action, ActionKind
from sre_bot.domain.base import Section, as_list
from sre_bot.domain.services import Family

PLACEHOLDERS = frozenset(
    (
        *("service", "store", "error", "place", "quote", "caller", "host", "metric"),
        *("dimension", "value", "sufferers", "object"),
        *("change", "version", "previous", "flag", "edit", "rollout", "revision"),
        *("argo", "argo_rollout"),
        *("kubectl", "cluster", "context", "namespace", "workload", "pod", "node"),
        *("image", "limits", "memory_limit", "container", "replicas"),
    )
)
_BUNDLED = ("playbooks.yaml", "situations.yaml", "kubernetes.yaml")
_PLACEHOLDER = re.compile(r"(?<![$%])\{(\w+)\}")


class Fact(NamedTuple):
    value: str
    cites: tuple[int, ...] = ()
    is_shell: bool = False
    """The value is several words of a command and is already shell-quoted."""
    holds: frozenset[str] = frozenset()
    """For a filled template, the names of its placeholders."""


Facts = Mapping[str, Fact]


def _as_pattern(value: Any) -> re.Pattern[str]:
    try:
        return re.compile(str(value), re.IGNORECASE)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None


OneOrMore = BeforeValidator(as_list)
Texts = Annotated[tuple[str, ...], OneOrMore]
Patterns = Annotated[tuple[Annotated[re.Pattern[str], BeforeValidator(_as_pattern)], ...], OneOrMore]


class Step(Section):
    text: Texts
    """Wordings, best first. The first whose placeholders are all known is used."""
    command: Texts = ()
    kind: ActionKind | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


Steps = Annotated[tuple[Step, ...], OneOrMore]


class Playbook(Section):
    kind: str
    title: Texts = ()
    services: Texts = ()
    """The services that the playbook applies to. Empty for all."""
    text: Patterns = ()
    """Looked for in errors, log lines, workload reasons and the names of metrics that moved."""
    signs: Annotated[tuple[Family | Literal["stack_trace", "unhealthy", "leak"], ...], OneOrMore] = ()
    """Used when no playbook's text matches."""
    statuses: Annotated[tuple[int, ...], OneOrMore] = ()
    """HTTP statuses that the service got from a call. Used when no playbook's text matches."""
    in_changes: Patterns = ()
    """A change whose edits match these is tied to this fault."""
    outside: bool = False
    """The cause usually lies outside the service's code, so timing says little about a change."""
    lowered: Patterns = ()
    raised: Patterns = ()
    """Settings that cause this fault when they are lowered, or raised."""
    at: Literal["service", "peer", "store", "cache", "resolver", "caller"] = "service"
    """Where the fault lies, seen from the service that reports it."""
    relayed: bool = False
    """A callee with this fault passes its error text on to its callers."""
    knock_on: bool = False
    """The fault can be a side effect of trouble in a callee, or of more load."""
    unseen_by_peer: bool = False
    """The call fails before the peer counts it, so the peer's metrics do not clear the peer."""
    builds_up: bool = False
    """The fault can take hours to show, so a change is not cleared by having run well at first."""
    piles_up: bool = False
    """Work backs up while requests succeed, so the cause may be anywhere in the pipeline."""
    vague: bool = False
    """The playbook says where the trouble is, but not what it is."""
    bundled: bool = False
    immediate: Steps = ()
    durable: Steps = ()
    checks: Steps = ()

    @model_validator(mode="after")
    def _placeholders_exist(self) -> Self:
        known = PLACEHOLDERS.union(*(pattern.groupindex for pattern in self.text))
        steps = (*self.immediate, *self.durable, *self.checks)
        for template in (*self.title, *(text for step in steps for text in (*step.text, *step.command))):
            for name in set(_PLACEHOLDER.findall(template)) - known:
                raise ValueError(f"unknown placeholder {{{name}}}; use one of {', '.join(sorted(known))}")
        return self

    @property
    def is_at_store(self) -> bool:
        return self.at in ("store", "cache")

    def covers(self, service: str) -> bool:
        return not self.services or service in self.services


class _File(Section):
    playbooks: tuple[Playbook, ...] = ()


def load_playbooks(paths: Iterable[Path] = ()) -> tuple[Playbook, ...]:
    """A team's own playbooks, then the bundled ones."""
    own = [playbook for path in paths for playbook in load_yaml(path, _File).playbooks]
    return (*map(_inheriting, own), *_bundled())


def _inheriting(own: Playbook) -> Playbook:
    """A playbook that replaces a bundled one inherits the traits that it does not set."""
    replaced = next((playbook for playbook in _bundled() if playbook.kind == own.kind), own)
    traits = {
        "at",
        "relayed",
        "knock_on",
        "unseen_by_peer",
        "builds_up",
        "piles_up",
        "vague",
        "lowered",
        "raised",
    } - own.model_fields_set
    return own.model_copy(update={name: getattr(replaced, name) for name in traits} | {"bundled": False})


@cache
def _bundled() -> tuple[Playbook, ...]:
    files = (load_yaml(Path(__file__).with_name(name), _File) for name in _BUNDLED)
    return tuple(one.model_copy(update={"bundled": True}) for file in files for one in file.playbooks)


def playbook_for(kind: str, service: str, playbooks: Sequence[Playbook]) -> Playbook:
    return next(playbook for playbook in playbooks if playbook.kind == kind and playbook.covers(service))


def playbook_with_sign(sign: str, service: str, playbooks: Sequence[Playbook]) -> Playbook:
    signed = (playbook for playbook in playbooks if sign in playbook.signs and playbook.covers(service))
    return playbook_for(next((one.kind for one in signed), "unknown"), service, playbooks)


def limits_in(limits: str | None) -> dict[str, str]:
    """The placeholders that a workload's `limits`, such as `cpu=500m memory=64Mi`, can fill."""
    memory = re.search(r"memory=(\S+)", limits or "")
    return {"memory_limit": memory[1]} if memory else {}


def fill(templates: Iterable[str], facts: Facts, shell: bool = False) -> Fact | None:
    """Fills the first template whose placeholders are all known, and cites the facts that it used."""

    def value(match: re.Match[str]) -> str:
        fact = facts[match[1]]
        return shlex.quote(fact.value) if shell and not fact.is_shell else fact.value

    for template in templates:
        names = _PLACEHOLDER.findall(template)
        if all(name in facts for name in names):
            cites = sorted({number for name in names for number in facts[name].cites})
            return Fact(_PLACEHOLDER.sub(value, template), tuple(cites), holds=frozenset(names))
    return None


def actions(steps: Iterable[Step], facts: Facts) -> tuple[Action, ...]:
    found = []
    for step in steps:
        if text := fill(step.text, facts):
            command = fill(step.command, facts, shell=True)
            cites = tuple(sorted({*text.cites, *(command.cites if command else ())}))
            line = command.value if command else None
            found.append(Action(text=text.value, cites=cites, command=line, kind=step.kind))
    return tuple(found)
