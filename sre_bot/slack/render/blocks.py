"""The pieces that the bot's messages are made of."""

import hashlib
import html
import json
import re
from dataclasses import dataclass, replace
from enum import StrEnum

from sre_bot.slack.outbound.tags import Tag
from sre_bot.sources.slack_text import Json
from sre_bot.text.safe import printable, shorten

_SECTION_CHARACTERS = 2_500
_MENTION_OR_ADDRESS = re.compile(
    r"<(?=[!@#a-z])|@(?=channel|here|everyone)|:(?=//)|www(?=\.)|\.(?=[a-z]{2,24}[/?])", re.IGNORECASE
)


class Button(StrEnum):
    """The buttons' action ids. A button's value is the id of its run."""

    STOP = "stop"
    QUERIES = "queries"
    APPROVE = "approve"
    REJECT = "reject"
    RIGHT = "right"
    WRONG = "wrong"
    GIVE_CAUSE = "give_cause"
    LOOK_AGAIN = "look_again"
    GO_ON = "go_on"


@dataclass(frozen=True)
class Message:
    notification: str
    """Plain text for the lock screen."""
    blocks: list[Json]
    tag: Tag

    def arguments(self) -> Json:
        text = html.escape(inert(shorten(self.notification, 250)), quote=False)
        return {"text": text, "blocks": self.blocks, "metadata": self.tag.metadata(), "parse": "none"}

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.arguments()).encode()).hexdigest()[:16]

    def unformatted(self) -> "Message":
        """The same words without Markdown blocks, for when Slack will not take those."""
        return replace(self, blocks=[new for block in self.blocks for new in _unformatted(block)])


def inert(text: str) -> str:
    """Defuses untrusted text for a non-Markdown field: a zero-width space breaks each mention and URL."""
    return _MENTION_OR_ADDRESS.sub("\\g<0>\u200b", printable(text))


def plain_text(text: str) -> Json:
    return {"type": "plain_text", "text": inert(text), "emoji": False}


def markdown(text: str) -> Json:
    return {"type": "markdown", "text": text}


def small_print(text: str, user: str | None = None) -> Json:
    """A line of plain text, after the name of the user that it is about."""
    name = [{"type": "mrkdwn", "text": f"<@{user}>", "verbatim": True}] if user else []
    return {"type": "context", "elements": [*name, plain_text(text)]}


def button(action: Button, run_id: str, label: str | None = None, style: str | None = None) -> Json:
    text = plain_text(label or action.replace("_", " ").capitalize())
    element = {"type": "button", "action_id": action.value, "value": run_id, "text": text}
    return {**element, "style": style} if style else element


def actions(*buttons: Json) -> Json:
    return {"type": "actions", "elements": list(buttons)}


def _unformatted(block: Json) -> list[Json]:
    if block["type"] != "markdown":
        return [block]
    starts = range(0, len(block["text"]), _SECTION_CHARACTERS)
    return [
        {"type": "section", "text": plain_text(block["text"][at : at + _SECTION_CHARACTERS])} for at in starts
    ]
