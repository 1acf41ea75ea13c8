"""Settings from the environment and .env. No other module reads the environment."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, ValidationError

from sre_bot.config.env_file import read_env_file, unquoted
from sre_bot.config.file import Config, load_config
from sre_bot.config.names import BUNDLED_MANIFESTS, LIBRARY_NAMES, any_is_ours, check_names, names_in
from sre_bot.config.yaml_file import explain
from sre_bot.domain.base import Frozen, UserError

ENV_FILE = Path(".env")
CONFIG_FILE = Path("sre-bot.yaml")

_SECRET_SETTING = re.compile(r"(?:TOKEN|KEY|SECRET|PASSWORD|AUTHORIZATION)$", re.IGNORECASE)
_URL_PASSWORD = re.compile(r"://[^/:@]*:(.+)@")
_WRITTEN: set[tuple[str, str]] = set()
"""What we have put in the environment, so that a second load takes no more quotes off it."""


def is_secret(name: str) -> bool:
    return _SECRET_SETTING.search(name) is not None


def _split(value: Any) -> Any:
    # Names may be quoted one by one.
    return re.findall(r"[^\s,'\"]+", value) if isinstance(value, str) else value


class Settings(Frozen):
    slack_bot_token: str | None = Field(default=None, alias="SLACK_BOT_TOKEN", repr=False)
    slack_app_token: str | None = Field(default=None, alias="SLACK_APP_TOKEN", repr=False)
    slack_api_url: str = Field(default="https://slack.com/api/", alias="SLACK_API_URL")
    alert_channels: Annotated[tuple[str, ...], BeforeValidator(_split)] = Field(
        default=("#alerts",), alias="SRE_ALERT_CHANNELS"
    )
    agent_model: str | None = Field(default=None, alias="SRE_AGENT_MODEL")
    fallback_model: str | None = Field(default=None, alias="SRE_FALLBACK_MODEL")
    prompt_file: Path | None = Field(default=None, alias="SRE_PROMPT_FILE")
    data_dir: Path = Field(default=Path(".sre-bot"), alias="SRE_DATA_DIR")
    database_url: str | None = Field(default=None, alias="SRE_DATABASE_URL", repr=False)
    config_file: Path | None = Field(default=None, alias="SRE_CONFIG")
    http_host: str = Field(default="127.0.0.1", alias="SRE_HTTP_HOST")
    http_port: int = Field(default=8080, ge=0, le=65535, alias="SRE_HTTP_PORT")
    webhook_token: str | None = Field(default=None, alias="SRE_WEBHOOK_TOKEN", repr=False)
    mcp_token: str | None = Field(default=None, alias="SRE_MCP_TOKEN", repr=False)
    log_level: str = Field(default="INFO", alias="SRE_LOG_LEVEL")

    environment: dict[str, str] = Field(default={}, repr=False)
    """Every variable that has a value. Sources and model providers find their own settings here."""
    config: Config = Field(default=Config(), repr=False)
    found: bool = True
    """False in a folder with no settings and no data, which is most likely the wrong folder."""

    def resolve(self, path: Path) -> Path:
        """A path from sre-bot.yaml, which is relative to that file."""
        return (self.config_file or CONFIG_FILE).expanduser().parent / path.expanduser()

    def secrets(self) -> set[str]:
        """Every configured credential, for the redactor."""
        groups = [self.environment, *(entry.settings for entry in self.config.sources.values())]
        for server in self.config.mcp_servers.values():
            groups += [server.env, server.headers]
        found = set()
        for name, value in (setting for group in groups for setting in group.items()):
            found.update(_URL_PASSWORD.findall(value))
            if is_secret(name):
                found.add(value.removeprefix("Bearer "))
        # Hiding a password such as "postgres" everywhere would wreck the evidence, and give it away.
        return {secret for secret in found if len(secret) >= (12 if secret.isalpha() else 8)}


def settings_from(variables: Mapping[str, str]) -> Settings:
    environment = {name: value.strip() for name, value in variables.items() if value.strip()}
    path = environment.get("SRE_CONFIG")
    config = load_config(Path(path).expanduser(), environment) if path else Config()
    try:
        return Settings.model_validate(
            {**environment, "environment": environment, "config": config, "found": True}
        )
    except ValidationError as error:
        raise UserError(explain(error, Settings)) from None


def read_environment() -> dict[str, str]:
    """The process's variables. Those in .env are added to it, where the model providers look."""
    return _with_defaults(read_env_file(ENV_FILE))


def _with_defaults(saved: Mapping[str, str]) -> dict[str, str]:
    # A line such as `ANTHROPIC_BASE_URL=` means unset, but a library would use the empty value.
    added = {name: value for name, value in saved.items() if value.strip() and name not in os.environ}
    as_given = os.environ.items() - _WRITTEN
    written = {name: bare for name, value in as_given if (bare := unquoted(value)) != value}
    written |= {name: os.fsdecode(value.encode()) for name, value in added.items()}
    os.environ.update(written)
    _WRITTEN.update(written.items())
    return {**os.environ, **added}


def find_config() -> Path | None:
    found = [path for path in (CONFIG_FILE, CONFIG_FILE.with_suffix(".yml")) if path.exists()]
    if len(found) > 1:
        raise UserError(f"both {found[0]} and {found[1]} exist; keep one, or name it in SRE_CONFIG")
    return next(iter(found), None)


def known_names(settings: Settings) -> set[str]:
    own = [entry.manifest for entry in settings.config.sources.values() if entry.manifest]
    files = [*BUNDLED_MANIFESTS.glob("*.yaml"), *map(settings.resolve, own)]
    if settings.config_file:
        files.append(settings.config_file.expanduser())
    aliases = (field.alias for field in Settings.model_fields.values() if field.alias)
    return {*aliases, *LIBRARY_NAMES, *names_in(files)}


def load_settings() -> Settings:
    saved = read_env_file(ENV_FILE)
    variables = _with_defaults(saved)
    if not variables.get("SRE_CONFIG", "").strip() and (path := find_config()):
        variables["SRE_CONFIG"] = str(path)
    settings = settings_from(variables)
    known = known_names(settings)
    check_names(variables, saved, known)
    for group in (variables, *(entry.settings for entry in settings.config.sources.values())):
        for name in known & group.keys():
            _check_address(name, group[name])
    found = any_is_ours(settings.environment, known) or settings.data_dir.exists()
    return settings.model_copy(update={"found": found})


def no_settings() -> str:
    return (
        f"found no settings in {Path.cwd()} or the environment; go to the folder that has your "
        f"{ENV_FILE} and {CONFIG_FILE}, run `sre-bot init`, or try `sre-bot demo`"
    )


def _check_address(name: str, value: str) -> None:
    """Rejects a malformed URL at start, such as one with a placeholder for its port."""
    if name.endswith("_URL") and value.strip().lower().startswith("http"):
        try:
            _ = urlsplit(value.strip()).port
        except ValueError:
            raise UserError(f"{name} must look like https://host or http://host:port") from None
