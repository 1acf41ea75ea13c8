"""Two sources that need no vendor: what sre-bot.yaml says about services, and the catalog itself."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping

from sre_bot.domain.services import ServiceMap
from sre_bot.sources.signals import DEPENDENCIES, SERVICES
from sre_bot.sources.table import Column, Page, Row, Scan, Source, Table
from sre_bot.sql.catalog.relation import Relation, full_description

CATALOG_SCHEMA = "catalog"


def _serving(rows: Callable[[], Iterable[Row]]) -> Callable[[Scan], AsyncIterator[Page]]:
    async def fetch(scan: Scan) -> AsyncIterator[Page]:
        yield Page(list(rows()), last=True)

    return fetch


async def _check() -> str:
    return "built in"


def config_source(services: ServiceMap) -> Source:
    listed = services.listed.items()
    known = [{"service": name, "repository": each.repository, "owner": each.owner} for name, each in listed]
    calls = [{"caller": name, "callee": callee} for name, each in listed for callee in each.depends_on]
    signals = [SERVICES.provider(_serving(lambda: known))] if known else []
    if calls:
        signals.append(DEPENDENCIES.provider(_serving(lambda: calls)))
    return Source("config", "sre-bot.yaml", _check, signals=signals)


def catalog_source(relations: Mapping[str, Relation]) -> Source:
    def tables() -> Iterator[Row]:
        for relation in relations.values():
            yield {
                "table_name": relation.name,
                "description": relation.description,
                "required_filters": list(relation.required),
                "sources": [provider.source.name for provider in relation.providers],
            }

    def columns() -> Iterator[Row]:
        for relation in relations.values():
            for column in relation.columns:
                yield {
                    "table_name": relation.name,
                    "column_name": column.name,
                    "type": column.type,
                    "description": full_description(column),
                    "is_required": column.name in relation.required,
                    "is_pushed": column.name in (*relation.keys, *relation.times),
                }

    table_name = Column("table_name", description="With its schema, such as sre.logs.")
    table_columns = [
        table_name,
        Column("description"),
        Column("required_filters", "text[]"),
        Column("sources", "text[]"),
    ]
    column_columns = [
        table_name,
        Column("column_name"),
        Column("type"),
        Column("description"),
        Column("is_required", "bool", "A query must filter on it with = or IN."),
        Column("is_pushed", "bool", "A filter on it is sent to the API."),
    ]
    return Source(
        CATALOG_SCHEMA,
        "Catalog",
        _check,
        tables=[
            Table("tables", "Every table.", table_columns, _serving(tables)),
            Table("columns", "Every table's columns.", column_columns, _serving(columns)),
        ],
    )
