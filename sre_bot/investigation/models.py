"""Which models answer. Nothing here imports a model library."""

from importlib import resources
from pathlib import Path

from sre_bot.config.settings import Settings
from sre_bot.domain.base import UserError

DEFAULTS = {
    "ANTHROPIC_API_KEY": "anthropic:claude-opus-5-6",
    "OPENAI_API_KEY": "openai:gpt-6.3-astra",
}


def model_names(settings: Settings) -> dict[str, str]:
    """The models to try in order, by the setting that names each. Empty when there is to be no model."""
    default = next((model for key, model in DEFAULTS.items() if key in settings.environment), "none")
    named = {"SRE_AGENT_MODEL": settings.agent_model or default}
    if named["SRE_AGENT_MODEL"].lower() == "none":
        return {}
    if settings.fallback_model and settings.fallback_model.lower() != "none":
        named["SRE_FALLBACK_MODEL"] = settings.fallback_model
    for setting, name in named.items():
        provider, _, model = name.partition(":")
        if not (provider and model):
            example = DEFAULTS["ANTHROPIC_API_KEY"]
            raise UserError(f"{setting} is '{name}'; write it as provider:model, such as {example}, or none")
    return named


def read_prompt(settings: Settings) -> str:
    if settings.prompt_file is None:
        packaged = resources.files("sre_bot.investigation") / "system.md"
        # The build copies the prompt into the package; a checkout has only the original.
        checkout = Path(__file__).parents[2] / "prompts" / "system.md"
        return (packaged if packaged.is_file() else checkout).read_text(encoding="utf-8")
    path = settings.prompt_file.expanduser()
    try:
        prompt = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}; check SRE_PROMPT_FILE") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} (SRE_PROMPT_FILE) is not UTF-8 text; save it as UTF-8") from None
    if not prompt.strip():
        raise UserError(f"{path} is empty; write a prompt in it or unset SRE_PROMPT_FILE")
    return prompt
