"""Slack as a source of chat."""

from sre_bot.demo.slack.server import SlackStandIn
from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.world import World


def build(world: World) -> StandIn:
    return SlackStandIn(world).stand_in
