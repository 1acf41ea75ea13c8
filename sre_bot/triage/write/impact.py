"""Who and what the trouble reaches."""

import numpy as np

from sre_bot.domain.assessment import BlastRadius, Claim
from sre_bot.text.figures import cites_of, counted, listed, quoted
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.explain.scorer import accounts_for
from sre_bot.triage.findings import Concentration, FailingRoute, Finding, NewError, Steady
from sre_bot.triage.gather.alert_metric import all_series

_LATEST = 3


def impact(analysis: Analysis) -> BlastRadius:
    signs, errors = _affected(analysis), _errors(analysis)
    held = [one for sign in signs for one in analysis.situation.at(sign.entity, Concentration)]
    named: dict[str, Finding] = {one.value: one for one in held if one.role == "endpoint"}
    named |= {one.endpoint: one for one in errors if one.endpoint}
    routes = (one for sign in signs for one in analysis.situation.at(sign.entity, FailingRoute))
    named |= {one.path: one for one in routes if one.path}
    endpoints = Claim(text="Unknown: no error or metric singles one out.")
    if named:
        endpoints = Claim(text=listed(map(quoted, named)), cites=cites_of(named.values()))
    users = Claim(text="Unknown: no tracked error counts them.")
    if count := users_affected(analysis):
        counting = (one for one in errors if one.users == count)
        users = Claim(text=f"At least {counted(count, 'user')} hit the error.", cites=cites_of(counting))
    return BlastRadius(services=_services(signs, analysis), endpoints=endpoints, users=users)


def users_affected(analysis: Analysis) -> int | None:
    return max((one.users for one in _errors(analysis) if one.users), default=None)


def failing_share(analysis: Analysis) -> float | None:
    """The share of the alerting service's requests that fail, in the newest samples."""
    service = analysis.snapshot.subject.service
    rates = {
        key.family: float(np.mean(series.values[-_LATEST:]))
        for key, series in (all_series(analysis.metrics, service) if service else ())
        if key.unit == "/s" and not key.peer and not key.series
    }
    return (
        min(rates["errors"] / rates["traffic"], 1.0) if "errors" in rates and rates.get("traffic") else None
    )


def _services(signs: list[Finding], analysis: Analysis) -> Claim:
    if signs:
        return Claim(text=listed((one.entity for one in signs), 6), cites=cites_of(signs))
    if well := [one for one in analysis.situation.every(Steady) if analysis.situation.is_well(one.entity)]:
        text = f"Errors and latency are steady in {listed(dict.fromkeys(one.entity for one in well), 6)}."
        return Claim(text=text, cites=cites_of(well))
    return Claim(text="Unknown: nothing that was read shows which.")


def _affected(analysis: Analysis) -> list[Finding]:
    top, situation = analysis.top, analysis.situation
    reached = accounts_for(top, situation) | {situation.subject.service} if top else situation.trouble
    routes: dict[str, Finding] = {one.entity: one for one in situation.every(FailingRoute)}
    return [sign for name, sign in (routes | situation.trouble).items() if name in reached]


def _errors(analysis: Analysis) -> list[NewError]:
    leads = [analysis.top.lead.entity] if analysis.top else []
    names = dict.fromkeys((*leads, *(sign.entity for sign in _affected(analysis))))
    return [one for name in names for one in analysis.situation.at(name, NewError)]
