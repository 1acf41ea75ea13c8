"""What `init` asks for: each step is a few settings, and the test that they must pass."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from sre_bot.cli.setup import checks
from sre_bot.config.settings import Settings
from sre_bot.domain.base import UserError
from sre_bot.sources.context import SourceContext
from sre_bot.sources.manifest.spec import Manifest
from sre_bot.sources.manifest.templates import placeholders
from sre_bot.sources.registry import build_bundled


@dataclass(frozen=True)
class SetupStep:
    name: str
    test: Callable[[Settings], Awaitable[str]]
    required: Mapping[str, str]
    """Each setting, with what to tell the person about it."""
    defaults: Mapping[str, str] = field(default_factory=dict)
    """Optional settings that are asked for from the start, with their defaults."""
    optional: Mapping[str, str] = field(default_factory=dict)
    """Optional settings and their help text. Most are asked for only after the test has failed."""
    sign_in: Sequence[str] = ()
    """The optional settings that many servers need, such as a user name. They follow the required ones."""


BOT_TOKEN = SetupStep(
    "Slack bot token",
    checks.bot_token,
    {"SLACK_BOT_TOKEN": "Install the app, and copy the bot token (xoxb-…) from OAuth & Permissions."},
    optional={"SLACK_API_URL": "Only for GovSlack."},
)
APP_TOKEN = SetupStep(
    "Slack app token",
    checks.app_token,
    {"SLACK_APP_TOKEN": "Under Basic Information, make an app-level token (xapp-…) with connections:write."},
)
CHANNELS = SetupStep(
    "Slack channels",
    checks.channels,
    {},
    {"SRE_ALERT_CHANNELS": "#alerts"},
    {"SRE_ALERT_CHANNELS": "The channels that alerts arrive in. First type `/invite @sre-bot` in each."},
)


async def _model(settings: Settings) -> str:
    found = await checks.model_checks(settings)
    if failed := [check.detail for check in found if check.state == "failed"]:
        raise UserError("; ".join(failed))
    return "; ".join(check.detail for check in found)


def _model_step(
    required: Mapping[str, str], optional: Mapping[str, str], asked: Mapping[str, str]
) -> SetupStep:
    others = {"SRE_AGENT_MODEL": "The model, as provider:model.", **optional}
    return SetupStep(
        "Model", _model, required, asked, {name: others[name] for name in others if name not in required}
    )


MODELS = {
    "anthropic": _model_step(
        {"ANTHROPIC_API_KEY": "A key from Anthropic's console."},
        {"ANTHROPIC_BASE_URL": "Only for a gateway."},
        {},
    ),
    "openai": _model_step(
        {"OPENAI_API_KEY": "A key from OpenAI's platform."}, {"OPENAI_BASE_URL": "Only for a gateway."}, {}
    ),
    "gateway": _model_step(
        {
            "OPENAI_BASE_URL": "Its address, usually ending in /v1.",
            "OPENAI_API_KEY": "Its key; any text if it needs none.",
            "SRE_AGENT_MODEL": "openai: and then the gateway's name for the model.",
        },
        {},
        {},
    ),
    "ollama": _model_step(
        {"SRE_AGENT_MODEL": "ollama: and then a model that can call tools."},
        {"OLLAMA_BASE_URL": "Its address, ending in /v1."},
        {"OLLAMA_BASE_URL": "http://localhost:11434/v1"},
    ),
}
MODEL_LABELS = {
    "anthropic": "Anthropic",
    "openai": "OpenAI",
    "gateway": "A gateway with OpenAI's API",
    "ollama": "Ollama",
}
MODEL_AS_SET = _model_step(
    {},
    {name: about for step in MODELS.values() for name, about in step.optional.items()}
    | {**MODELS["anthropic"].required, **MODELS["openai"].required}
    | {"SRE_FALLBACK_MODEL": "A second model, for when the first is down."},
    {},
)


def source_step(kind: str, manifest: Manifest, variables: Mapping[str, str]) -> SetupStep:
    async def test(settings: Settings) -> str:
        source = build_bundled(kind, SourceContext(kind, settings.environment))
        try:
            return await source.check()
        finally:
            await source.close()

    about = {name: spec.description for name, spec in manifest.settings.items()}
    required = {name: about.pop(name, "") for name in manifest.required_settings}
    address = _address_settings(manifest, manifest.url or "", variables)
    sign_in = [name for name in about if name in _sent_with_requests(manifest)]
    return SetupStep(manifest.label or kind, test, required, dict(address), about, sign_in)


def _sent_with_requests(manifest: Manifest) -> set[str]:
    basic = manifest.basic_auth
    templates = [*manifest.headers.values(), *((basic.user, basic.password) if basic else ())]
    return {name for template in templates for name, _ in placeholders(template)}


def _address_settings(
    manifest: Manifest, template: str, variables: Mapping[str, str]
) -> Sequence[tuple[str, str]]:
    """The server's address settings, asked first so that a self-hosted token never goes to the cloud."""
    found: list[tuple[str, str]] = []
    for name, _ in placeholders(template):
        spec = manifest.settings.get(name)
        if spec and spec.default and name not in variables:
            built_from_others = "${" in spec.default
            found += (
                _address_settings(manifest, spec.default, variables)
                if built_from_others
                else [(name, spec.default)]
            )
    return found
