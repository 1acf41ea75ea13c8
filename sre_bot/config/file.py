"""sre-bot.yaml."""

import re
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

from pydantic import Field

from sre_bot.config.access import Access
from sre_bot.config.alerting import Alerting
from sre_bot.config.budgets import Budgets
from sre_bot.config.durations import Duration
from sre_bot.config.handover import HandoverSettings
from sre_bot.config.limits import SqlLimits
from sre_bot.config.runbooks import RunbookPlace
from sre_bot.config.sources import McpServerEntry, SourceEntry
from sre_bot.config.tickets import Tickets
from sre_bot.config.watching import Watching
from sre_bot.config.yaml_file import load_yaml
from sre_bot.domain.base import Section, UserError
from sre_bot.domain.services import Service

_VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")
_CHANNEL_AS_COMMENT = re.compile(rb"^ *(\w+_channels?): +#[\w-]", re.MULTILINE)


class Config(Section):
    services: dict[str, Service] = {}
    sources: dict[str, SourceEntry] = {}
    mcp_servers: dict[str, McpServerEntry] = Field(default={}, alias="mcpServers")
    access: Access = Access()
    budgets: Budgets = Budgets()
    alerts: Alerting = Alerting()
    watch: Watching = Watching()
    handover: HandoverSettings = HandoverSettings()
    tickets: Tickets = Tickets()
    sql: SqlLimits = SqlLimits()
    playbooks: tuple[Path, ...] = ()
    """YAML files of playbooks, tried before the bundled ones."""
    runbooks: tuple[RunbookPlace, ...] = ()
    redact: tuple[re.Pattern[str], ...] = ()
    keep_rows: Duration = timedelta(days=30)


def load_config(path: Path, environment: Mapping[str, str]) -> Config:
    """Reads the file, with each `${NAME}` taken from the environment."""

    def variable(match: re.Match[str]) -> str:
        if match[1] not in environment:
            raise UserError(f"{path} uses ${{{match[1]}}}, which is not set; add it to .env")
        return environment[match[1]]

    def expand(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: expand(item) for key, item in value.items()}
        if isinstance(value, list):
            return [expand(item) for item in value]
        return _VARIABLE.sub(variable, value) if isinstance(value, str) else value

    config = load_yaml(path, Config, expand)
    # An unquoted shadow channel would read as unset, and the trial's answers would go to everybody.
    if unquoted := _CHANNEL_AS_COMMENT.search(path.read_bytes()):
        key = unquoted[1].decode()
        raise UserError(f'{path}: # starts a comment; quote the channel, as in {key}: "#name"')
    return config
