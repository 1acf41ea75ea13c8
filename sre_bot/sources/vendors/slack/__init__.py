"""Slack: public channels, and a private one only for a question asked in it. Never DMs or our own posts."""

from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Source
from sre_bot.sources.vendors.slack.discussions import discussions
from sre_bot.sources.vendors.slack.tables import Tables
from sre_bot.sources.vendors.slack.workspace import Workspace


def build(api: Api) -> Source:
    workspace = Workspace(api.http)
    return api.source(Tables(workspace).all(), [discussions(workspace)], workspace.check)
