"""The `access` section of sre-bot.yaml: who may use the bot, and what it may read."""

import re
from typing import Annotated

from pydantic import AfterValidator

from sre_bot.domain.base import Section


def _user_id(text: str) -> str:
    if not re.fullmatch(r"[UW][A-Z0-9]{2,}", text):
        raise ValueError(
            f"'{text}' is not a Slack user id like U012AB3CD; use Copy member ID in their profile"
        )
    return text


def _app_id(text: str) -> str:
    if not re.fullmatch(r"(?:Wf|A|B)[A-Z0-9]{2,}", text):
        raise ValueError(f"'{text}' is not the id of a Slack workflow (Wf…), app (A…) or bot (B…)")
    return text


UserId = Annotated[str, AfterValidator(_user_id)]


class Access(Section):
    ask: tuple[UserId, ...] = ()
    """Slack user ids that may ask. Empty means every full member of the workspace."""
    approve: tuple[UserId, ...] = ()
    """Slack user ids that may approve or reject. Empty means everyone who may ask."""
    apps: tuple[Annotated[str, AfterValidator(_app_id)], ...] = ()
    """Workflows, apps and bots whose mentions are answered."""
    shared_channels: tuple[str, ...] = ()
    """Externally shared channels, by name or id, where findings may be posted."""
    screenshots: bool = False
    """Images cannot be redacted, so they go to the model only with this."""
    repositories: tuple[str, ...] = ("*",)
    tables: tuple[str, ...] = ("*",)
    """Patterns such as `datadog.*`. Other tables are hidden."""
