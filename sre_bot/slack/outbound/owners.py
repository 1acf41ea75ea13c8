"""Mentions the group that owns a failing service, once in an incident."""

from sre_bot.domain.services import ServiceMap
from sre_bot.domain.standing import Standing
from sre_bot.slack.outbound.tags import Tag
from sre_bot.slack.render import mrkdwn
from sre_bot.slack.render.blocks import Message


def owner_mention(investigation_id: str, standing: Standing, services: ServiceMap) -> Message | None:
    """Mentions the owner of a credible suspect, or else of the alerting service.

    None once the incident has recovered or somebody has taken it.
    """
    if standing.recovered_at or standing.owner:
        return None
    blame = standing.blame
    suspect = blame.service if blame and blame.confidence != "low" and not blame.cause.unverified else None
    alerting = next((alert.service for alert in standing.alerts if alert.service), None)
    for service, role in ((suspect, "the top suspect"), (alerting, "which is alerting")):
        if service and (group := services.get(service).slack_group):
            words = mrkdwn.section(f"<!subteam^{group}> owns {mrkdwn.anchor(service, None)}, {role}.")
            return Message(f"{service}: {standing.title}", [words], Tag(f"owner:{investigation_id}"))
    return None
