"""The Slack app's manifest."""

import json
from importlib.resources import files
from typing import Any
from urllib.parse import quote

import yaml


def load_manifest() -> dict[str, Any]:
    return dict(yaml.safe_load(files("sre_bot.slack").joinpath("manifest.yaml").read_text("utf-8")))


def bot_scopes() -> list[str]:
    return list(load_manifest()["oauth_config"]["scopes"]["bot"])


def create_app_link() -> str:
    """A link to Slack's dialog for a new app, with the manifest filled in."""
    manifest = json.dumps(load_manifest(), separators=(",", ":"))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(manifest, safe='')}"
