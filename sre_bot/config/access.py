"""The `access` section of sre-bot.yaml: who may ask and decide, and what exists for them."""

from sre_bot.domain.base import Section


class Access(Section):
    ask: tuple[str, ...] = ()
    """Slack user ids that may ask. Empty means every full member of the workspace."""
    approve: tuple[str, ...] = ()
    """Slack user ids that may approve or reject. Empty means everyone who may ask."""
    shared_channels: tuple[str, ...] = ()
    """Externally shared channels, by name or id, where findings may be posted."""
    repositories: tuple[str, ...] = ("*",)
    tables: tuple[str, ...] = ("*",)
    """Patterns such as `datadog.*`. A table that matches none does not exist."""
