"""The `sources` and `mcpServers` sections of sre-bot.yaml."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, model_validator

from sre_bot.domain.base import Section

SQL_NAME = "[a-z_][a-z0-9_]*"


def _valid_name(name: str) -> str:
    if not re.fullmatch(SQL_NAME, name):
        raise ValueError("SQL uses this name, so write it in lower-case letters, digits and _")
    return name


SqlName = Annotated[str, AfterValidator(_valid_name)]


class SourceEntry(Section):
    """One more instance of a bundled source, a team's own manifest, or a local file."""

    type: str | None = None
    manifest: Path | None = None
    file: Path | None = None
    settings: dict[str, str] = {}

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if sum(kind is not None for kind in (self.type, self.manifest, self.file)) != 1:
            raise ValueError("give exactly one of type, manifest and file")
        return self


class McpServerEntry(Section):
    type: Literal["stdio", "http", "streamable-http"] | None = None
    command: str | None = None
    args: tuple[str, ...] = ()
    env: dict[str, str] = {}
    url: str | None = None
    headers: dict[str, str] = {}
    allow: tuple[str, ...] = ()
    """Tools to offer although the server does not mark them read-only."""

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if (self.command is None) == (self.url is None):
            raise ValueError("give exactly one of command and url")
        return self
