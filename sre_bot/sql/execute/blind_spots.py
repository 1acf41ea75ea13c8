"""Turns the services that a source cannot see into gaps, unless another source sees them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import pyarrow.compute as pc

from sre_bot.domain.evidence import Gap, Outcome
from sre_bot.domain.services import ServiceMap
from sre_bot.sql.execute.cache import Fetched
from sre_bot.sql.execute.scans import ScanRequest
from sre_bot.text.figures import listed

_COMPLEMENTARY = ("sre.changes",)
"""Tables where one source's rows do not fill another's gap: a deploy event is not the commits."""


def blind_spots(scans: Sequence[tuple[ScanRequest, Fetched]], services: ServiceMap) -> Iterator[Gap]:
    if not any(fetched.unseen for _, fetched in scans):
        return
    seen = {name for request, fetched in scans for name in _seen(request, fetched, services)}
    alike: dict[tuple[str, str, str, str], dict[str, None]] = defaultdict(dict)
    for request, fetched in scans:
        for unseen in fetched.unseen:
            if (name := services.canonical(unseen.service)) not in seen:
                alike[request.provider.source.label, request.read.relation.name, unseen.lack, unseen.fix][
                    name
                ] = None
    for (source, table, lack, fix), names in alike.items():
        reason = f"{lack} for {listed(list(names), 8)}; {fix}"
        yield Gap(source=source, table=table, outcome=Outcome.PARTIAL, reason=reason, services=tuple(names))


def _seen(request: ScanRequest, fetched: Fetched, services: ServiceMap) -> set[str]:
    names = set(map(services.canonical, fetched.seen))
    if request.read.relation.name in _COMPLEMENTARY:
        return names
    pages = (page for page in fetched.pages if "service" in page.column_names)
    with_rows = {name for page in pages for name in pc.unique(page["service"]).to_pylist()}
    return names | (with_rows - {services.canonical(each.service) for each in fetched.unseen})
