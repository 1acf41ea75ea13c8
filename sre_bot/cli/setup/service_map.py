"""Proposes the `services` section: which names are one service, and where its code lives."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from sre_bot.cli.setup.inventory import take_inventory
from sre_bot.domain.services import Service
from sre_bot.redact import is_redacted
from sre_bot.sources.table import Row
from sre_bot.sql.layer import DataLayer
from sre_bot.sql.literals import sql_literal

_MOST_SEARCHED = 20
_DEEPEST_FOLDER = 3
_DECORATIONS = {"service", "svc", "srv", "app", "prod", "production"}
_NOT_OWN_CODE = {"node_modules", "vendor", "third_party", "test", "tests", "testdata", "docs", "examples"}
_NOT_CODE = {"", ".yaml", ".yml", ".json", ".toml", ".md", ".txt", ".tf", ".tfvars", ".tpl"}
_FOLDER_IN_URL = re.compile(r"(?:/-)?/tree/[^/]+/?")


async def propose_services(data: DataLayer) -> dict[str, Service]:
    inventory = await take_inventory(data)
    hosts = {row["repository"]: row["source"] for row in inventory.repositories}
    # A database or an outside host has no code of ours.
    own = (
        row for row in inventory.services if inventory.kinds.get(row["service"], "job") in ("proxy", "job")
    )
    services = group_names(own, hosts)
    if homeless := [name for name, service in services.items() if not service.repository]:
        taken = {service.repository for service in services.values()}
        likeliest = sorted(hosts, key=taken.__contains__)[:_MOST_SEARCHED]
        trees = await asyncio.gather(*(_paths(data, hosts[name], name) for name in likeliest))
        for name, (repository, paths) in find_folders(
            homeless, dict(zip(likeliest, trees, strict=True))
        ).items():
            services[name] = services[name].model_copy(update={"repository": repository, "paths": paths})
    return services


def group_names(rows: Iterable[Row], repositories: Iterable[str]) -> dict[str, Service]:
    by_name, by_stem = defaultdict(list), defaultdict(list)
    for row in rows:
        if _is_writable(row["service"]):
            by_name[row["service"]].append(row)
    for name in sorted(by_name, key=lambda name: (-len({row["source"] for row in by_name[name]}), name)):
        by_stem[_stem(name)].append(name)
    services, known = {}, list(repositories)
    for names in by_stem.values():
        listers = Counter(source for name in names for source in {row["source"] for row in by_name[name]})
        # If one source lists both names, they are different services, however alike they look.
        for group in [names] if max(listers.values()) == 1 else [[name] for name in names]:
            services[group[0]] = _service(group, [row for name in group for row in by_name[name]], known)
    return dict(sorted(services.items()))


def find_folders(
    services: Iterable[str], trees: Mapping[str, Iterable[str]]
) -> dict[str, tuple[str, tuple[str, ...]]]:
    """For each service, the repository with the most code in folders of its name, and those folders."""
    wanted = {_stem(name): name for name in services}
    folders: dict[tuple[str, str], set[str]] = defaultdict(set)
    code: dict[str, Counter[str]] = defaultdict(Counter)
    for repository, paths in trees.items():
        for path in map(PurePosixPath, paths):
            for depth, part in enumerate(path.parts[:-1][:_DEEPEST_FOLDER], 1):
                if part in _NOT_OWN_CODE:
                    break
                if (name := wanted.get(_stem(part))) and _is_writable(folder := "/".join(path.parts[:depth])):
                    folders[name, repository].add(folder)
                    code[name][repository] += path.suffix not in _NOT_CODE
                    break
    best = {name: counts.most_common(1)[0][0] for name, counts in code.items() if counts.total()}
    return {name: (repository, tuple(sorted(folders[name, repository]))) for name, repository in best.items()}


def _service(names: Sequence[str], rows: Sequence[Row], repositories: Sequence[str]) -> Service:
    owner = next((row["owner"] for row in rows if row.get("owner") and _is_writable(row["owner"])), None)
    repository, paths = _declared(rows, repositories) or (_namesake(names, repositories), ())
    return Service(aliases=tuple(names[1:]), repository=repository, paths=paths, owner=owner)


def _declared(rows: Iterable[Row], repositories: Sequence[str]) -> tuple[str, tuple[str, ...]] | None:
    """The repository and folder that a service catalog's URL points to, if the code host lists it."""
    for address in filter(_is_writable, (row["repository"] for row in rows if row.get("repository"))):
        project, *folder = _FOLDER_IN_URL.split(urlsplit(address).path.rstrip("/"), maxsplit=1)
        path = "/" + project.lower().removesuffix(".git").replace(":", "/")
        if matches := [name for name in repositories if path.endswith(f"/{name.lower()}")]:
            return max(matches, key=len), tuple(filter(None, folder))
    return None


def _namesake(names: Sequence[str], repositories: Sequence[str]) -> str | None:
    alike = [each for each in repositories if _stem(each.rpartition("/")[2]) == _stem(names[0])]
    exact = [each for each in alike if each.rpartition("/")[2] in names]
    return (exact or alike)[0] if len(exact or alike) == 1 else None


async def _paths(data: DataLayer, host: str, repository: str) -> list[str]:
    """A repository's file paths: the whole tree if the host lists it, else those of recent commits."""
    files = data.catalog.relations.get(f"{host}.files")
    if files and len(files.required) == 1:
        sql = (
            f'SELECT path FROM {files.name} WHERE "{next(iter(files.required))}" = {sql_literal(repository)}'
        )
    else:
        sql = (
            "SELECT unnest(files) AS path FROM (SELECT files FROM sre.changes"
            f" WHERE service = {sql_literal(repository)} AND kind = 'commit'"
            " AND time > now() - INTERVAL 30 DAY ORDER BY time DESC LIMIT 30)"
        )
    return [row["path"] for row in (await data.query(sql)).records()]


def _stem(name: str) -> str:
    """A normalised name: the same for `checkout`, `CheckoutService` and `checkout-prod`."""
    words = re.split(r"[-_. ]+|(?<=[a-z])(?=[A-Z])", name)
    stem = "".join(word for word in map(str.lower, words) if word not in _DECORATIONS)
    return stem.removesuffix("service") or name.lower()


def _is_writable(text: str) -> bool:
    """Whether the text is safe to put in sre-bot.yaml, where `${NAME}` would expand a variable."""
    return text.isprintable() and "${" not in text and not is_redacted(text)
