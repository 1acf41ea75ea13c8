"""Each kind of finding in words."""

from datetime import datetime, timedelta

from sre_bot.domain.assessment import Claim
from sre_bot.summaries.metric_names import metric_name
from sre_bot.text.figures import amount, clock, counted, listed, percent, quoted, sentence, span
from sre_bot.triage import findings as found
from sre_bot.triage.findings import Finding

LONG_QUOTE = 220
FIRST_WORDS = 140
_WHOLE_QUOTE = 600
_TROUBLES = {"failures": "failures", "slowness": "slow requests", "load": "requests since it began"}


def claim_of(finding: Finding, now: datetime) -> Claim:
    """The finding as a whole sentence, with its time."""
    text = detail(finding, now)
    is_step = isinstance(finding, found.MetricShift) and not finding.gradual
    if finding.onset and not isinstance(finding, found.Remark | found.Concentration | found.StuckItem):
        is_moment = is_step or isinstance(finding, found.Changed) or found.is_rare_line(finding)
        text += f"{' at' if is_moment else ', since'} {clock(finding.onset, now)}"
    if finding.end:
        text += f", until {clock(finding.end, now)}"
    # A remark starts with its author's handle, which must keep its case.
    return Claim(text=text if isinstance(finding, found.Remark) else sentence(text), cites=finding.cites)


def headline(finding: Finding, now: datetime) -> str:
    """For a title: what is wrong, without counts."""
    match finding:
        case found.NewError():
            return f"errors like {excerpt(finding.quote)}"
        case found.LogShift():
            return f"{'no more ' * (finding.trend == 'vanished')}log lines like {quoted(finding.quote, 80)}"
        case found.BrokenObject():
            return finding.summary
    return detail(finding, now)


def detail(finding: Finding, now: datetime) -> str:
    """The finding in words, with its figures but without its onset."""
    match finding:
        case found.MetricShift():
            return _shift(finding)
        case found.BuildUp():
            verb = "climbed" if finding.after > finding.before else "ran down"
            move = f"{quoted(finding.metric)} {verb} {_from_to(finding.before, finding.after, finding.unit)}"
            return f"{move} and stopped there" if finding.ran_out else move
        case found.NewError():
            return _error(finding, now)
        case found.LogShift():
            return _lines(finding)
        case found.Down():
            which = f"{len(finding.instances)} of {counted(finding.total, 'instance')}"
            return f"{which} down: {listed(map(quoted, finding.instances), 3)}"
        case found.BrokenObject():
            others = f", which affects {listed(finding.affected, 6)}" if finding.affected else ""
            return finding.summary + others + (finding.quote and f": {quoted(finding.quote, _WHOLE_QUOTE)}")
        case found.Concentration():
            usually = (
                "" if finding.share_before is None else f", against {percent(finding.share_before)} usually"
            )
            return f"{percent(finding.share)} of {_TROUBLES[finding.of]} have {held_by(finding)}{usually}"
        case found.FailingRoute():
            path = f" for {quoted(finding.path)}" if finding.path else ""
            upstream = f" to upstream {quoted(finding.upstream)}" if finding.upstream else ""
            share, rest = percent(finding.failed / finding.total), percent(finding.others_well)
            failing = f"{share} of requests{path}{upstream} fail with {finding.status}"
            return f"{failing}, while {rest} of the others succeed"
        case found.StandingWarning():
            return f"it keeps warning {excerpt(finding.quote)}"
        case found.StuckItem():
            return f"{counted(finding.count, 'failure')} are all about {held_by(finding)}"
        case found.TimeAdded() | found.ErrorOrigin() | found.CallCount():
            return _traced(finding)
        case found.Changed():
            return finding.release.name
        case found.Recurring():
            name = name_of(finding.shift)
            day = "yesterday" if finding.ago <= timedelta(days=1) else "a week ago"
            return f"{name} also reached {amount(finding.level, finding.shift.unit)} at this time {day}"
        case found.Peak():
            return f"traffic has grown {_from_to(finding.usual, finding.now, '/s')} over the last hours"
        case found.Remark():
            when = f" at {clock(finding.onset, now)}" if finding.onset else ""
            return f"{finding.author or 'someone'} wrote{when}: {quoted(finding.text, LONG_QUOTE)}"
        case found.Precedent():
            return f"a person confirmed this cause for the same alert on {finding.time.day} {finding.time:%B}"
        case found.FailingLine():
            return f"the failing line is {quoted(f'{finding.path}:{finding.line}')}"
    raise TypeError(f"{type(finding).__name__} has no words")


def excerpt(line: str) -> str:
    """Quotes a line. A long one keeps both ends, since a wrapped error has its cause last."""
    if len(line) <= LONG_QUOTE:
        return quoted(line, LONG_QUOTE)
    return f"{quoted(line, FIRST_WORDS)} {quoted(line[FIRST_WORDS - LONG_QUOTE :].split(' ', 1)[-1])}"


def held_by(finding: found.Concentration | found.StuckItem) -> str:
    return f"{finding.dimension} {quoted(finding.value)}"


def name_of(shift: found.MetricShift) -> str:
    name = shift.name or metric_name(shift.metric, shift.family)
    if shift.family == "other" and shift.series and not shift.is_alert:
        name += f" for {quoted(shift.series, 60)}"
    return f"{name} of its calls to {shift.peer}" if shift.peer else name


def _shift(shift: found.MetricShift) -> str:
    verb = "has climbed" if shift.gradual else "rose" if shift.rose else "fell"
    return f"{name_of(shift)} {verb} {_from_to(shift.before, shift.after, shift.unit)}"


def _from_to(before: float, after: float, unit: str | None = None) -> str:
    return f"from {amount(before, unit)} to {amount(after, unit)}"


def _burst(lines: found.NewError | found.LogShift, quote: str) -> str:
    count = "at least " * lines.is_sampled + counted(lines.count, "line")
    return f"{lines.trend} in the logs, {count} like {quote}"


def _error(error: found.NewError, now: datetime) -> str:
    quote = quoted(error.quote, 2 * LONG_QUOTE)
    if error.example and error.trend == "ongoing":
        return f"it logs {quote}"
    if error.example:
        return _burst(error, quote)
    if error.trend == "new":
        return f"new error: {quote}, {counted(error.total or error.count, 'event')}"
    age = f", first seen {span(now - error.first_ever)} ago" if error.first_ever else ""
    return f"{error.trend} error: {quote}, {counted(error.count, 'event')} lately{age}"


def _lines(lines: found.LogShift) -> str:
    quote = excerpt(lines.quote)
    if lines.trend == "rare":
        return f"it logged {quote}"
    if lines.trend == "vanished":
        return f"no more lines like {quote}"
    return _burst(lines, quote)


def _traced(finding: found.TimeAdded | found.ErrorOrigin | found.CallCount) -> str:
    step = f" in {quoted(finding.operation, 60)}" if finding.operation else ""
    example = f" (trace {quoted(finding.trace_id)})" if finding.trace_id else ""
    if isinstance(finding, found.ErrorOrigin):
        words = f" with {quoted(finding.message, LONG_QUOTE)}" if finding.message else ""
        place = f"with {finding.seen_by}'s calls to it" if finding.seen_by else "here"
        return f"the error starts {place}{step} in {percent(finding.share)} of failing traces{words}{example}"
    if isinstance(finding, found.CallCount):
        what = f"calls to {finding.callee}" if finding.callee != finding.entity else "steps"
        return f"its {what}{step} went {_from_to(finding.before, finding.after)} a request{example}"
    peer = f"from {finding.caller}" if finding.caller else f"to {finding.callee}" if finding.callee else ""
    where = f"on the network {peer}" if peer else f"in its own work{step}"
    where = f"in {finding.seen_by}'s calls to it{step}" if finding.seen_by else where
    return f"time spent {where} rose {_from_to(finding.before, finding.after, 's')}{example}"
