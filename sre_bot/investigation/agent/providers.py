"""Builds the Pydantic AI model that a setting names, and finds the route by which it answers."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from pydantic_ai import exceptions
from pydantic_ai.models import Model, infer_model
from pydantic_ai.providers import Provider, infer_provider, infer_provider_class
from pydantic_ai.settings import ModelSettings

from sre_bot.domain.base import UserError
from sre_bot.text.safe import shorten

_OLLAMA = "http://localhost:11434/v1"
_NOT_STORED = cast(ModelSettings, {"openai_store": False})
"""OpenAI otherwise keeps each request for 30 days."""
_UNSTREAMED = ModelSettings(max_tokens=8192)
"""With a higher `max_tokens`, Anthropic's client streams even when asked not to."""
_ROUTE_REFUSALS = (
    exceptions.ModelRequestRejectedError,
    exceptions.ModelEmptyResponseError,
    exceptions.ModelInvalidResponseError,
)


@dataclass
class ModelRoute:
    """One way to call a model: an API, streamed or not, and settings. Only trying shows which work."""

    model: Model
    streaming: bool
    settings: ModelSettings


def routes_to(setting: str, name: str, environment: Mapping[str, str]) -> list[ModelRoute]:
    """The routes to try for the model `name`, best first."""
    names = [name]
    if name.startswith("openai:") and "OPENAI_BASE_URL" in environment:
        # `openai:` means the Responses API, which most gateways do not have.
        names.append(name.replace("openai:", "openai-chat:", 1))
    try:
        models = [infer_model(each, lambda provider: _provider(provider, environment)) for each in names]
    except (exceptions.UserError, ValueError, ImportError) as error:
        advice = shorten(str(error).partition(" or pass it via")[0], 300)
        raise UserError(f"{setting} is '{name}', which cannot be used: {advice}") from None
    except OSError as error:
        raise UserError(f"cannot load the trusted certificates: {error}; check SSL_CERT_FILE") from None
    provider = name.partition(":")[0]
    private = _NOT_STORED if "openai" in provider or provider.startswith("azure") else ModelSettings()
    whole = private | _UNSTREAMED if "anthropic" in provider else private
    routes = [
        *(ModelRoute(one, True, private) for one in models),
        *(ModelRoute(one, False, whole) for one in models),
    ]
    if names[-1].startswith("openai-chat:") and "OPENAI_BASE_URL" in environment:
        # Some gateways refuse any field that they do not know, `store` among them.
        routes += [ModelRoute(models[-1], streaming, ModelSettings()) for streaming in (True, False)]
    return routes


async def by_any_route(routes: list[ModelRoute], attempt: Callable[[ModelRoute], Awaitable[None]]) -> None:
    """Tries the routes until the server accepts one, and moves that one to the front for later calls."""
    refusals: list[Exception] = []
    for route in list(routes):
        # Without `store: false` the provider may keep the request, so omit it only if it was refused.
        drops_store = "openai_store" in routes[0].settings and "openai_store" not in route.settings
        if drops_store and not any("store" in explain(error) for error in refusals):
            continue
        try:
            await attempt(route)
        except (exceptions.ModelAuthenticationError, exceptions.ModelContextWindowExceededError):
            raise
        except _ROUTE_REFUSALS as error:
            refusals.append(error)
        else:
            routes.sort(key=lambda other: other is not route)
            return
    # Prefer any error to a 404, which only says that the gateway lacks one of the APIs.
    raise min(refusals, key=lambda seen: getattr(seen, "status_code", 0) == 404)


def _provider(name: str, environment: Mapping[str, str]) -> Provider[Any]:
    family = "openai" if name in ("openai-chat", "openai-responses") else name
    if family not in ("anthropic", "openai", "ollama", "deepseek", "alibaba"):
        return infer_provider(name)
    url = environment.get(f"{family.upper()}_BASE_URL", _OLLAMA if family == "ollama" else None)
    if url and not url.startswith(("http://", "https://")):
        raise ValueError(f"{family.upper()}_BASE_URL must begin with http:// or https://")
    provider: Any = infer_provider_class(name)
    built: Provider[Any] = provider(api_key=environment.get(f"{family.upper()}_API_KEY"), base_url=url)
    return built


def explain(error: BaseException) -> str:
    """Why a model call failed, in one line."""
    if isinstance(error, exceptions.ModelHTTPError):
        body: Any = error.body
        body = body.get("error", body) if isinstance(body, dict) else body
        message = body.get("message", body) if isinstance(body, dict) else body
        return f"HTTP {error.status_code}" + (f", {message}" if message else "")
    if isinstance(error, exceptions.UnexpectedModelBehavior) and error.message.startswith("Exceeded max"):
        return "its replies were empty or malformed, time after time"
    if isinstance(error, exceptions.ModelRequestTimeout):
        return "it stayed silent for too long"
    cause = error
    while cause.__cause__ is not None and str(cause.__cause__):
        cause = cause.__cause__
    first = str(getattr(error, "message", error)) or type(error).__name__
    return first if cause is error or str(cause) in first else f"{first.rstrip('.')}: {cause}"
