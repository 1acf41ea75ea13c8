"""Which alerts a team wants investigated."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import get_args

from sre_bot.config.alerting import Alerting
from sre_bot.domain.alert import Alert, Severity
from sre_bot.domain.services import environment_spellings


def is_wanted(alert: Alert, config: Alerting) -> bool:
    names = (alert.title, alert.rule)
    return (
        not is_worse(config.min_severity, alert.severity)
        and (not alert.environment or _matches(environment_spellings(alert.environment), config.environments))
        and _matches(names, config.rules)
        and not _matches(names, config.ignore_rules)
    )


def is_worse(severity: Severity | None, than: Severity | None) -> bool:
    """False when either is unknown."""
    levels = get_args(Severity)
    return bool(severity and than and levels.index(severity) > levels.index(than))


def _matches(names: Iterable[str], patterns: Iterable[str]) -> bool:
    # Titles often hold brackets, so only * and ? are special.
    plain = [pattern.casefold().replace("[", "[[]") for pattern in patterns]
    return any(fnmatchcase(name.casefold(), pattern) for name in names for pattern in plain)
