"""Helpers for a provider that answers one scan with several reads."""

from collections.abc import Sequence
from typing import TypeVar

from sre_bot.domain.services import MetricQuery
from sre_bot.sources.context import SourceContext
from sre_bot.sources.table import Page, SourceError

T = TypeVar("T")


def merged(pages: Sequence[Page]) -> Page:
    cut = "; ".join(dict.fromkeys(page.cut for page in pages if page.cut))
    note = "; ".join(dict.fromkeys(page.note for page in pages if page.note))
    return Page([row for page in pages for row in page.rows], cut or None, note or None, last=True)


def own_metrics(context: SourceContext, names: Sequence[str] | None) -> dict[tuple[str, str], MetricQuery]:
    """This source's queries in sre-bot.yaml, by service and metric. No names means every service."""
    services = context.services
    return {
        (service, name): metric
        for service in names or services.listed
        if services.canonical(service) == service
        for name, metric in services.get(service).metrics.items()
        if metric.source == context.name
    }


def partly(outcomes: Sequence[T | BaseException]) -> tuple[list[tuple[int, T]], str | None]:
    """The reads that worked, by position, and why others did not. Raises if none worked."""
    errors = [one for one in outcomes if isinstance(one, BaseException)]
    for error in errors:
        if len(errors) == len(outcomes) or not isinstance(error, SourceError):
            raise error
    found = [(index, one) for index, one in enumerate(outcomes) if not isinstance(one, BaseException)]
    return found, f"{len(errors)} of {len(outcomes)} reads failed: {errors[0]}" if errors else None
