"""A scenario's whole company on loopback, and the settings that point the bot at it and nothing else."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from sre_bot.config.file import load_config
from sre_bot.demo.scenario import Scenario
from sre_bot.demo.slack.server import SlackStandIn, serve_slack
from sre_bot.demo.stack import Stack, serve_vendors
from sre_bot.domain.base import Clock, UserError, utc_now
from sre_bot.sources.registry import bundled

_MODEL_SETTINGS = ("SRE_AGENT_MODEL", "SRE_FALLBACK_MODEL", "SRE_PROMPT_FILE")
_OTHER_KEPT_SETTINGS = ("SRE_LOG_LEVEL", "SRE_MCP_TOKEN")


@dataclass(frozen=True)
class Company:
    slack: SlackStandIn
    vendors: Stack
    variables: dict[str, str]


@asynccontextmanager
async def serve_company(
    scenario: Scenario,
    environment: Mapping[str, str] | None = None,
    clock: Clock = utc_now,
    latency: float = 0.0,
) -> AsyncIterator[Company]:
    """Keeps the model's settings from `environment`, but no real source, Slack token or data folder."""
    with TemporaryDirectory(prefix="sre-bot-demo-") as folder:
        config = Path(folder, "sre-bot.yaml")
        config.write_text(yaml.safe_dump(scenario.config), encoding="utf-8")
        async with (
            serve_vendors(scenario.world, scenario.vendors, latency) as vendors,
            serve_slack(scenario.world, clock) as slack,
        ):
            own = {"SRE_CONFIG": str(config), "SRE_DATA_DIR": str(Path(folder, "data")), "SRE_HTTP_PORT": "0"}
            variables = _harmless(environment or {}) | vendors.variables | slack.variables | own
            try:
                load_config(config, variables)
            except UserError as error:
                # The temporary file's name would mean nothing to the scenario's author.
                raise UserError(str(error).replace(str(config), f"the config of {scenario.name}")) from None
            yield Company(slack, vendors, variables)


def _harmless(environment: Mapping[str, str]) -> dict[str, str]:
    of_sources = {name for manifest in bundled().values() for name in manifest.settings}
    kept = {
        name: value
        for name, value in environment.items()
        if name in (*_MODEL_SETTINGS, *_OTHER_KEPT_SETTINGS)
        or not (name in of_sources or name.startswith(("SRE_", "SLACK_")))
    }
    direct = ",".join(filter(None, (kept.get("no_proxy") or kept.get("NO_PROXY"), "127.0.0.1")))
    return kept | {"NO_PROXY": direct, "no_proxy": direct}
