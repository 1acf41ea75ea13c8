"""Catches a misspelt variable, which would otherwise leave its setting silently unset."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from pathlib import Path

from sre_bot.domain.base import UserError

LIBRARY_NAMES = (
    *("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "OPENAI_API_KEY", "OPENAI_BASE_URL"),
    *("OLLAMA_API_KEY", "OLLAMA_BASE_URL", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "SSL_CERT_FILE"),
    *("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_SERVICE_NAME"),
)
"""Settings that go by the names which model providers and other libraries gave them."""

_SET_FOR_OTHER_TOOLS = (
    "AWS_",
    "KUBECONFIG",
    "GITHUB_TOKEN",
    "GITHUB_API_URL",
    "GITLAB_TOKEN",
    *LIBRARY_NAMES,
)

BUNDLED_MANIFESTS = Path(__file__).parents[1] / "sources" / "vendors"

_OTHER_TOOLS_NAMES = {
    "DD_APP_KEY": "DD_APPLICATION_KEY",
    "DATADOG_APP_KEY": "DD_APPLICATION_KEY",
    "DATADOG_API_KEY": "DD_API_KEY",
    "DATADOG_SITE": "DD_SITE",
    "GH_TOKEN": "GITHUB_TOKEN",
    "GRAFANA_TOKEN": "GRAFANA_SERVICE_ACCOUNT_TOKEN",
    "GRAFANA_API_KEY": "GRAFANA_SERVICE_ACCOUNT_TOKEN",
    "OPENAI_API_BASE": "OPENAI_BASE_URL",
    "SENTRY_AUTH_TOKEN": "SENTRY_TOKEN",
    "SENTRY_URL": "SENTRY_BASE_URL",
    "SLACK_TOKEN": "SLACK_BOT_TOKEN",
}
_MENTION = re.compile(r"^ +([A-Z][A-Z0-9_]+):|\$\{([A-Za-z_]\w*)", re.MULTILINE)


def names_in(files: Iterable[Path]) -> set[str]:
    """The variables that manifests or sre-bot.yaml declare or use. A regex, as parsing them is slow."""
    names: set[str] = set()
    for file in files:
        with suppress(OSError):
            text = file.read_text(encoding="utf-8", errors="ignore").replace("\0", "")
            names.update(declared or used for declared, used in _MENTION.findall(text))
    return names


def any_is_ours(names: Iterable[str], known: Collection[str]) -> bool:
    """Whether one of these was set for sre-bot. Many a shell has a model's key or a proxy anyway."""
    return any(name in known and not name.startswith(_SET_FOR_OTHER_TOOLS) for name in names)


def check_names(variables: Mapping[str, str], in_file: Collection[str], known: Collection[str]) -> None:
    """Rejects unknown `SRE_` names in .env, and names that are a typo away from a setting."""
    for name, value in variables.items():
        if name in known or name.endswith("_proxy") or _is_service_link(value):
            continue
        where = ".env" if name in in_file else "the environment"
        is_ours = name.upper().startswith("SRE_")
        if is_ours and name in in_file:
            raise UserError(f"{name} in {where} is not a setting; {_suggestion(name, known)}")
        meant = _near_miss(name, known) if value and (is_ours or name in in_file) else None
        if meant and not variables.get(meant):
            raise UserError(f"{name} in {where} is not a setting; did you mean {meant}?")


def _is_service_link(value: str) -> bool:
    """Kubernetes sets NAME_PORT to such a value for each Service."""
    return value.startswith(("tcp://", "udp://", "sctp://"))


def _suggestion(name: str, known: Collection[str]) -> str:
    stems = {each.removeprefix("SRE_"): each for each in sorted(known)}
    stem = name.upper().removeprefix("SRE_").removeprefix("BOT_")
    nearest = get_close_matches(stem, stems, n=1)
    return f"did you mean {stems[nearest[0]]}?" if nearest else "docs/configuration.md lists them"


def _near_miss(name: str, known: Collection[str]) -> str | None:
    typed = name.upper().replace("-", "_")
    if typed in _OTHER_TOOLS_NAMES:
        return _OTHER_TOOLS_NAMES[typed]
    for candidate in get_close_matches(typed, known, cutoff=0.8):
        shared = sum(block.size for block in SequenceMatcher(None, typed, candidate).get_matching_blocks())
        # Allow one typo. A name that differs more may belong to another program.
        if shared >= max(len(typed), len(candidate)) - 1:
            return candidate
    return None
