"""Ids derived from a message's key, so that a redelivered message maps to the same run."""

from hashlib import sha256


def run_id_for(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:20]


def investigation_id_for(key: str) -> str:
    """Short enough to type."""
    return run_id_for(key)[:10]
