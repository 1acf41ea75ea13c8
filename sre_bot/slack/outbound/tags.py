"""The metadata on each of the bot's posts, by which it finds them again after a crash."""

from dataclasses import asdict, dataclass
from typing import Any

_EVENT_TYPE = "sre_bot_post"


@dataclass(frozen=True)
class Tag:
    """Identifies a post. The whole workspace can read metadata, so a tag holds no message text."""

    key: str
    """A run's id, or the name of a single post."""
    part: int = 0
    parts: int = 1
    """How many messages the key has in all; 0 while its run is still going."""
    is_placeholder: bool = False
    """The message only says that the bot is looking, and has no finding yet."""

    def metadata(self) -> dict[str, Any]:
        return {"event_type": _EVENT_TYPE, "event_payload": asdict(self)}


def tag_of(message: dict[str, Any]) -> Tag | None:
    match message.get("metadata"):
        case {"event_type": kind, "event_payload": {"key": key, "part": part, "parts": parts} as payload}:
            return (
                Tag(key, part, parts, payload.get("is_placeholder", False)) if kind == _EVENT_TYPE else None
            )
    return None
