"""The fixed lines that the bot says without looking at anything. All are Markdown."""

from datetime import datetime, timedelta

from sre_bot.domain.alert import Alert
from sre_bot.domain.backlog import Backlog
from sre_bot.text.figures import clock, exact_span
from sre_bot.text.safe import literal

LINK = "Open the investigation"
NOT_A_DURATION = "Say `mute 30m`, `mute 2h` or `mute 1d`, up to 30 days."
NOTHING_TO_MUTE = "There is no alert in this thread to mute."
UNMUTED = "Unmuted."
NOTHING_TO_STOP = "Nothing is running here."
STOPPING = "Stopping."
WATCH_STOPPED = "I have stopped watching."
NO_WATCH = "I am not watching anything here."
NOTHING_TO_WATCH = (
    "I am not watching: there is no incident in this thread. Ask in an alert's thread, "
    "or ask “Is the deploy of SERVICE healthy? Keep watching.”"
)
NO_REMINDERS = "I cannot set reminders, so I have not kept that. Slack's `/remind` can."
GOING_ON = "Going on from what was found, with a new budget."
TAKEN = "The card now names you as the owner."
CAUSE_NOTED = "Noted. The card now gives that cause, and I keep it with this incident."
FLAPPING = "This alert keeps firing and recovering. I will stop noting each change."


def repeat(since: datetime) -> str:
    return f"The same alert has been firing since {_clock(since)}."


def flap(alert: Alert, calm: timedelta) -> str:
    return f"**Firing again** after {exact_span(calm)}: {literal(alert.title)}."


def related(incident: Alert) -> str:
    where = f" on {literal(incident.service)}" if incident.service else ""
    return f"Part of the same incident as “{literal(incident.title)}”{where}."


def recovered(alert: Alert, lasted: timedelta) -> str:
    return f"**Recovered** after {exact_span(lasted)}: {literal(alert.title)}."


def muted(until: datetime) -> str:
    return f"Muted until {until.day} {until:%b} {_clock(until)}. Say `unmute` to end it sooner."


def queue_full(limit: int) -> str:
    return (
        f"My queue is full ({limit} are waiting), so I have not looked at this. Mention me here to ask again."
    )


def backlog(waiting: Backlog) -> str:
    if not waiting.size:
        return "**The storm of alerts is over.** None waits for an answer any more."
    counts = ", ".join(
        f"{count} {severity or 'with no severity'}" for severity, count in waiting.waiting.items()
    )
    named = [
        literal(alert.title) + (f" on {literal(alert.service)}" if alert.service else "")
        for alert in waiting.next
    ]
    wait = "alert waits" if waiting.size == 1 else "alerts wait"
    return "\n".join(
        [
            f"**{waiting.size} {wait} for an answer:** {counts}.",
            "I take the most severe first. One that recovers meanwhile gets only a brief."
            " Mention me in an alert's thread to ask about it now.",
            "",
            *(f"- {name}" for name in named),
        ]
    )


def too_long(limit: int) -> str:
    return f"That is longer than the {limit:,} characters that I can read. Please shorten it."


def _clock(time: datetime) -> str:
    return f"{clock(time, time)} UTC"
