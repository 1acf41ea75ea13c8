"""What the alert's own metric, or else the service that was asked about, is doing."""

from dataclasses import dataclass
from difflib import get_close_matches

from sre_bot.domain.assessment import Claim
from sre_bot.domain.services import Family
from sre_bot.text.figures import amount, cites_of, sentence
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.findings import Finding, MetricShift, Steady
from sre_bot.triage.gather.alert_metric import AlertMetric
from sre_bot.triage.write.findings import detail, name_of


@dataclass(frozen=True)
class Symptom:
    claim: Claim | None = None
    family: Family | None = None
    tells_of: tuple[Finding, ...] = ()
    """The findings that the symptom already describes, and which need not be repeated."""


def symptom_of(analysis: Analysis) -> Symptom:
    own, top, situation = analysis.own, analysis.top, analysis.situation
    service = situation.subject.service
    if top and isinstance(top.lead, MetricShift) and analysis.onset != situation.onset:
        return _of_shift(top.lead, analysis)
    if own:
        return _of_alert(own, analysis)
    if not top and (unknown := unknown_service(analysis)):
        return Symptom(Claim(text=unknown))
    if service and situation.is_well(service):
        text = f"{service} looks healthy: its errors and latency are steady"
        return Symptom(Claim(text=text, cites=cites_of(situation.at(service, Steady)[:1])))
    sign = situation.trouble.get(service or "")
    return _of_shift(sign, analysis) if isinstance(sign, MetricShift) else Symptom()


def unknown_service(analysis: Analysis) -> str | None:
    situation, service = analysis.situation, analysis.situation.subject.service
    if not service or situation.knows(service) or not analysis.snapshot.reader.checked:
        return None
    alike = get_close_matches(service, sorted(situation.named_entities - {service}), 1)
    return f"{service}: no source has data on it{f'; did you mean {alike[0]}?' if alike else ''}"


def _of_shift(shift: MetricShift, analysis: Analysis) -> Symptom:
    claim = Claim(text=sentence(detail(shift, analysis.situation.now)), cites=shift.cites)
    return Symptom(claim, shift.family, (shift,))


def _of_alert(own: AlertMetric, analysis: Analysis) -> Symptom:
    situation = analysis.situation
    shifts = situation.at(situation.subject.service, MetricShift)
    watched = tuple(one for one in shifts if one.is_alert or name_of(one) == own.name)
    name, latest, shift, unit = sentence(own.name), own.series.values[-1], own.shift, own.key.unit
    if shift is None:
        text = f"{name} is {amount(latest, unit)}" + (", within its usual range" if own.is_usual else "")
        if own.always_above is not None:
            text += f"; the rule's threshold of {amount(own.always_above, unit)} lies below that range"
    elif own.end:
        text = f"{name} reached {amount(shift.peak, unit)} and is back at {amount(latest, unit)}"
    else:
        # A slow climb may have been read further back than the alert's own series.
        before = next((one.before for one in watched if one.gradual), shift.before)
        direction = "up" if shift.after > shift.before else "down"
        text = f"{name} is {amount(latest, unit)}, {direction} from {amount(before, unit)}"
    usual = next((situation.recurring[one] for one in watched if one in situation.recurring), None)
    text += f"; {detail(usual, situation.now)}" if usual else ""
    family = watched[0].family if watched else own.key.family
    return Symptom(Claim(text=text, cites=cites_of([own, usual])), family, (*watched, *filter(None, [usual])))
