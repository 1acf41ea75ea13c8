"""The demo's incidents."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from sre_bot.config.yaml_file import load_yaml
from sre_bot.demo.builder import build_world
from sre_bot.demo.script import EarlierScript, Script
from sre_bot.demo.world import Monitor, World
from sre_bot.domain.base import UserError, utc_now
from sre_bot.domain.expected import Expected

DEFAULT_SCENARIO = "hello-service"
_FOLDER = Path(__file__).with_name("scenarios")


@dataclass(frozen=True)
class Scenario:
    name: str
    description: str
    follow_up: str
    vendors: list[str]
    config: dict[str, Any]
    world: World
    earlier: list[EarlierScript] = field(default_factory=list)
    expected: Expected = field(default_factory=Expected)

    @property
    def alerts(self) -> list[Monitor]:
        """The monitors that have fired, oldest first."""
        fired = [monitor for monitor in self.world.monitors if monitor.fired_at]
        return sorted(fired, key=lambda monitor: monitor.fired_at or self.world.now)


def scenario_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml"))


def load_scenario(name: str = DEFAULT_SCENARIO, now: datetime | None = None) -> Scenario:
    if name not in scenario_names():
        raise UserError(f"there is no scenario '{name}'; choose from {', '.join(scenario_names())}")
    script = load_yaml(_FOLDER / f"{name}.yaml", Script)
    world = build_world(script, now or utc_now().replace(microsecond=0))
    return Scenario(
        name,
        script.description,
        script.follow_up,
        script.vendors,
        script.config,
        world,
        script.earlier,
        script.expected,
    )
