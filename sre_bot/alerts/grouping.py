"""Decides whether an alert is new, a repeat, a recovery or part of an open incident."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from sre_bot.alerts.filtering import is_wanted, is_worse
from sre_bot.alerts.parse.headline import split_headline
from sre_bot.alerts.wording import is_instance, new_names
from sre_bot.config.alerting import Alerting
from sre_bot.domain.alert import Alert
from sre_bot.domain.episode import Arrival, Episode
from sre_bot.domain.subjects import place_of, workload_of
from sre_bot.domain.topology import Topology

LONGEST_EPISODE = timedelta(hours=24)
"""An alert that still fires after this gets a new investigation, with a budget of its own."""

_LABEL_SENDERS = {"alertmanager", "grafana"}
_SENDERS_WITHOUT_IDS = {*_LABEL_SENDERS, "other"}
_INSTANCE_LABEL = re.compile(
    "host|server|instance|pod|container|node|zone|replica|shard|partition|job|task|(?:^|_)(?:u?id|ip)$"
    "|endpoint|resource|route|path|handler|url|uri|method|code|status|version"
)


class Reason(StrEnum):
    NEW = "new"
    RELATED = "related"
    SIBLING = "sibling"
    """The same rule and service, on another host or endpoint."""
    WORSE = "worse"
    STILL_FIRING = "still_firing"
    REPEAT = "repeat"
    FLAP = "flap"
    RECOVERED = "recovered"
    NOTHING_FIRING = "nothing_firing"
    """The recovery of an alert that is unknown, or has recovered already."""
    REMARK = "remark"
    """An app's reply in an alert's thread, such as who was paged."""
    FILTERED = "filtered"
    MUTED = "muted"
    QUEUE_FULL = "queue_full"
    """No longer given. Alerts that 0.1.0 stored may have it."""
    PRIVATE = "private"
    """From a private channel, when the shadow channel is public."""
    REDELIVERED = "redelivered"


@dataclass(frozen=True)
class Route:
    reason: Reason
    episode: Episode | None = None
    """The alert's own episode, or else one of the incident that it joins."""
    companions: Sequence[Episode] = ()
    """When a group grows into a new alert, the episodes of its earlier members."""


def route(arrival: Arrival, known: Sequence[Episode], graph: Topology, config: Alerting) -> Route:
    """`known` is latest first."""
    known = [episode for episode in known if episode.first.scope == arrival.scope]
    own = _own_episode(arrival, known)
    if arrival.alert.status == "recovered" or _turned_green(arrival, own):
        # Catching up on a channel can turn up a recovery from before the latest firing.
        current = own and own.firing_since and (not arrival.post or arrival.time >= own.firing_since)
        return Route(Reason.RECOVERED if current else Reason.NOTHING_FIRING, own)
    if own is None and _is_remark(arrival, known):
        return Route(Reason.REMARK)
    if not is_wanted(arrival.alert, config):
        return Route(Reason.FILTERED)
    if own and (reason := _repeat_reason(arrival, own, config)):
        return Route(reason, own)
    return _incident_to_join(arrival, known, graph, config) or Route(
        Reason.NEW, own, _members(arrival, known)
    )


def _own_episode(arrival: Arrival, known: Sequence[Episode]) -> Episode | None:
    same = [episode for episode in known if is_same_alert(arrival, episode.first)]
    # An edit or a thread reply may word the alert differently, or say no more than "resolved".
    threaded = [
        episode
        for episode in known
        if arrival.shares_thread(episode.first) and not _are_from_one_post(arrival, episode.first)
    ]
    exact = [episode for episode in same if episode.alert.group == arrival.alert.group]
    if arrival.alert.status == "firing":
        edited = [episode for episode in threaded if arrival.is_edit_of(episode.first)]
        return next(iter(exact or same or edited), None)
    here = [episode for episode in same if episode in threaded]
    candidates = here or exact or threaded or _sole_firing(same or _with_more_labels(arrival, known))
    return next((episode for episode in candidates if episode.firing_since), next(iter(candidates), None))


def _are_from_one_post(one: Arrival, other: Arrival) -> bool:
    """Whether they are different alerts from one post, rather than an alert and its edit."""
    return _differ(one.alert.service, other.alert.service) or (
        one.is_edit_of(other) and one.time == other.time
    )


def _members(group: Arrival, known: Sequence[Episode]) -> list[Episode]:
    is_group = group.alert.count > 1
    return [episode for episode in _with_more_labels(group, known) if is_group and episode.firing_since]


def _with_more_labels(recovery: Arrival, known: Sequence[Episode]) -> list[Episode]:
    """The episodes of this rule whose group has more labels. A recovery may leave out the service or host."""
    named = set(recovery.alert.group.split())
    alike = [episode for episode in known if episode.first.rule == recovery.rule]
    return [episode for episode in alike if named < set(episode.alert.group.split())]


def _sole_firing(episodes: Sequence[Episode]) -> list[Episode]:
    """Of several firing episodes, none is chosen unless one covers the rest.

    A false recovery is worse than silence.
    """
    firing = [episode for episode in episodes if episode.firing_since]
    together = [
        each for each in firing if all(other is each or other.id in each.companions for other in firing)
    ]
    return together if len(firing) > 1 else list(episodes)


def _turned_green(arrival: Arrival, own: Episode | None) -> bool:
    """Whether an alert's post is now green, although its firing post was not."""
    return arrival.alert.may_be_recovery and own is not None and not own.alert.may_be_recovery


def _is_remark(arrival: Arrival, known: Sequence[Episode]) -> bool:
    alert = arrival.alert
    status_words, _ = split_headline(alert.text)
    says_little = not (status_words or alert.service or alert.severity)
    return says_little and any(arrival.shares_thread(episode.first) for episode in known)


def is_same_alert(one: Arrival, other: Arrival) -> bool:
    a, b = one.alert, other.alert
    if one.rule != other.rule or _differ(a.service, b.service) or _places_differ(a, b):
        return False
    environments = {place_of(alert)[0] or "production" for alert in (a, b)}
    # A recovery may omit the environment, and so may the Slack copy of a webhook's alert.
    if len(environments) > 1 and a.status == "firing" and one.post and other.post:
        return False
    if a.group == b.group or not (a.sender in _LABEL_SENDERS and b.sender in _LABEL_SENDERS):
        return a.group == b.group
    # Alertmanager and Grafana name a group by its members' common labels, which change with the members.
    ours, theirs = set(a.group.split()), set(b.group.split())
    if (a.service and b.service) or a.status == "recovered" or (one.post is None) != (other.post is None):
        return ours <= theirs or theirs <= ours
    # Fewer common labels mean that another alert has joined. More mean that part of the same group is left.
    return theirs <= ours and b.count > 1 and not a.service


def _places_differ(one: Alert, other: Alert) -> bool:
    return any(map(_differ, place_of(one), place_of(other)))


def _repeat_reason(arrival: Arrival, own: Episode, config: Alerting) -> Reason | None:
    """The reason for an alert that belongs to this episode, or None if the episode is over."""
    if own.firing_since is None and arrival.time - own.seen_at > config.quiet_period:
        return None
    # The Slack copy of a webhook's alert may seem more severe only because it is red.
    echo = arrival.post is not None and own.first.post is None
    if is_worse(arrival.alert.severity, own.severity) and not echo:
        return Reason.WORSE
    if (has_grown(arrival.alert, own) and not echo) or newly_named(arrival, own):
        return Reason.WORSE
    if arrival.time - own.looked_at > config.quiet_period:
        return Reason.STILL_FIRING if arrival.time - own.joined_at < LONGEST_EPISODE else None
    late = arrival.post is not None and arrival.time < own.seen_at
    return Reason.REPEAT if own.firing_since or late else Reason.FLAP


def has_grown(alert: Alert, episode: Episode) -> bool:
    """Whether the group has more members.

    More instances of one service are the same fault, and do not count.
    """
    return alert.count > episode.count and (alert.service is None or alert.kind != "service")


def newly_named(arrival: Arrival, episode: Episode) -> list[str]:
    """Names that are new under the same title, such as a second queue.

    A post is never compared with a webhook, since their wording always differs.
    """
    alert, first = arrival.alert, episode.first
    is_comparable = (arrival.post is None) == (first.post is None) and not arrival.shares_thread(first)
    if not is_comparable or alert.sender not in _SENDERS_WITHOUT_IDS:
        return []
    return new_names(alert, episode.wordings, has_more_members=alert.count > episode.count)


def _incident_to_join(
    arrival: Arrival, known: Sequence[Episode], graph: Topology, config: Alerting
) -> Route | None:
    service = arrival.alert.service
    incidents = defaultdict(list)
    for episode in known:
        incidents[episode.investigation_id].append(episode)
    current = [members for members in incidents.values() if _is_current(arrival, members, config)]
    if service is None or not current:
        return None
    for members in current:
        if ours := [member for member in members if member.alert.service == service]:
            if all(_is_elsewhere(arrival.alert, member.alert) for member in ours):
                continue
            alike = next((member for member in ours if _is_sibling(arrival, member.first)), None)
            if alike and not is_worse(arrival.alert.severity, alike.severity):
                return Route(Reason.SIBLING, alike)
            return Route(Reason.RELATED, _latest_look(members))
    for members in current:
        services = {member.alert.service for member in members if member.alert.service}
        if services and service not in services and graph.in_line(service, services):
            return Route(Reason.RELATED, _latest_look(members))
    return None


def _is_sibling(arrival: Arrival, other: Arrival) -> bool:
    """Whether it is the same alert on another instance. Another queue or database is a separate fault."""
    alert = arrival.alert
    names = {value: name for name, value in alert.labels.items()}
    differing = set(alert.group.split()) - set(other.alert.group.split()) - {alert.service, alert.environment}
    named = ((names.get(value) or _tag_name(value), value) for value in differing)
    return arrival.rule == other.rule and all(
        _INSTANCE_LABEL.search(name) if name else is_instance(value) for name, value in named
    )


def _tag_name(value: str) -> str:
    """The name in a Datadog tag such as `queue:refunds`."""
    tag = re.match(r"([a-z_.]+):\D", value)
    return tag[1] if tag else ""


def _is_current(arrival: Arrival, members: Sequence[Episode], config: Alerting) -> bool:
    """Whether the incident is recent and in the alert's cluster and environment, by default production."""
    alerts = (arrival.alert, *(member.alert for member in members))
    environments = {place_of(alert)[0] or "production" for alert in alerts}
    if len({alert.cluster for alert in alerts if alert.cluster}) > 1:
        return False
    latest = max(member.joined_at for member in members)
    return len(environments) == 1 and abs(arrival.time - latest) <= config.related_within


def _latest_look(members: Sequence[Episode]) -> Episode:
    """The episode that was looked at last. In a tie, the earliest to join, whose thread has the answer."""
    return max(reversed(members), key=lambda member: (member.looked_at, -member.joined_at.timestamp()))


def _is_elsewhere(one: Alert, other: Alert) -> bool:
    """Whether two alerts on one service are from different environments, clusters or namespaces.

    Alertmanager's default title gives label values without names. A value that only one alert has is taken
    for a place, unless it looks like one of the service's pods.
    """
    if _places_differ(one, other):
        return True
    if one.rule != other.rule or one.sender not in _LABEL_SENDERS:
        return False
    named = {word for value in one.labels.values() for word in value.split()}
    unexplained = set(one.group.split()) - set(other.group.split()) - named - {one.service}
    return any(re.fullmatch(r"[a-z][\w-]*", value) and not _is_instance(value, one) for value in unexplained)


def _is_instance(name: str, alert: Alert) -> bool:
    return str(alert.service) in name and workload_of(name) is not None


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)
