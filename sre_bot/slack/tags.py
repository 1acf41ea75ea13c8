"""The metadata on each of the bot's posts, by which it finds them again after a crash."""

from typing import Any

_EVENT_TYPE = "sre_bot_post"


def tag(key: str, final: bool) -> dict[str, Any]:
    """The whole workspace can read this, so it holds ids only."""
    return {"event_type": _EVENT_TYPE, "event_payload": {"key": key, "final": final}}


def key_of(message: dict[str, Any]) -> str | None:
    return _payload(message).get("key")


def is_final(message: dict[str, Any]) -> bool:
    """The run that wrote the message has ended, and all of its answer has been posted."""
    return bool(_payload(message).get("final"))


def _payload(message: dict[str, Any]) -> dict[str, Any]:
    metadata = message.get("metadata") or {}
    return metadata.get("event_payload", {}) if metadata.get("event_type") == _EVENT_TYPE else {}
