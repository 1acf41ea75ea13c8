"""One incident from its alert to the handover, as a timeline of what people and monitors do."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from sre_bot.demo.scenario import Scenario, load_scenario
from sre_bot.demo.slack.server import Posted, SlackStandIn

NAME = "whole-incident"


@dataclass(frozen=True)
class Beat:
    minutes_ago: float
    what: Literal["alert", "mention", "restart", "recovery", "wait"]
    text: str = ""
    """A mention's words. For any other beat, the caption that the demo prints."""


BEATS = (
    Beat(22, "alert"),
    Beat(17, "mention", "It's not the deploy, that only rounds the totals."),
    Beat(11.5, "mention", "I turned regional-tax off, tell me when it recovers."),
    Beat(10, "restart", "The bot is stopped in the middle of its watch, and started again."),
    Beat(6, "recovery"),
    Beat(3, "wait", "Minutes pass."),
    Beat(2, "mention", "Remember that checkout's regional-tax flag needs a region on every address."),
    Beat(1, "mention", "Draft the postmortem."),
    Beat(0.5, "mention", "Give me the handover."),
)


class Story:
    """The world has the whole incident from the start, so the bot is given this clock to hide the future."""

    def __init__(self) -> None:
        self.scenario: Scenario = load_scenario(Path(__file__).with_name("stories") / f"{NAME}.yaml")
        self._now = self._time_of(BEATS[0]) - timedelta(seconds=1)
        self.thread: Posted | None = None

    def clock(self) -> datetime:
        return self._now

    def play(self, beat: Beat, slack: SlackStandIn) -> Posted | None:
        """Moves the clock on, and returns what was posted."""
        self._now = self._time_of(beat)
        world, [monitor] = self.scenario.world, self.scenario.alerts
        match beat.what:
            case "alert":
                self.thread = slack.fire(world, replace(monitor, resolved_at=None))
                return self.thread
            case "recovery":
                return slack.fire(world, replace(monitor, fired_at=monitor.resolved_at))
            case "mention":
                return slack.mention(beat.text, thread=self.thread)
        return None

    def _time_of(self, beat: Beat) -> datetime:
        return self.scenario.world.now - timedelta(minutes=beat.minutes_ago)
