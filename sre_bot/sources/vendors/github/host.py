"""GitHub's repositories, as a `CodeHost`."""

import asyncio
import json
import re
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from cachetools import TTLCache

from sre_bot.domain.revisions import is_full_sha
from sre_bot.sources.code_hosts.host import REPOSITORIES, File, may_read, refuse_large, require_readable
from sre_bot.sources.code_hosts.tables import rows_back_to
from sre_bot.sources.http.client import Http
from sre_bot.sources.http.exchange import Request, Response
from sre_bot.sources.http.failures import NotFound
from sre_bot.sources.http.paging import Listing, Paging, all_items
from sre_bot.sources.json_paths import pick
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.scans import widened
from sre_bot.sources.table import Denied, Page, Rejected, Row, Scan
from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.github.read_ahead import ReadAhead

_NAME = re.compile(r"[\w.-]+/[\w.-]+", re.ASCII)
_COMMIT_FILES = Listing(rows="files", paging=Paging(style="link"))
_APPROVAL = "a fine-grained token sees private ones once an owner has approved it"
_MOST_COMPARED_FILES = 300
_MOST_COMMIT_FILES = 3000


class GitHub:
    def __init__(self, api: Api, graphql: Http) -> None:
        self.label = api.label
        self.http = api.http
        self.owner = api.settings["GITHUB_ORG"]
        self.warm = api.http.warm
        self._api = api
        self._ahead = ReadAhead(graphql)
        self._ended: TTLCache[int, str] = TTLCache(5000, 600)
        """The states of successful deployments, by id.

        Failed ones are not cached, since they may be rerun.
        """

    def full_name(self, repository: str) -> str:
        name = repository if "/" in repository else f"{self.owner}/{repository}"
        if not _NAME.fullmatch(name):
            raise Rejected(f"'{repository}' is not a repository's name; write name or owner/name")
        return require_readable(name, self.owner, self._api.context.repositories)

    async def locate(self, repository: str) -> str:
        return self.full_name(repository)

    def may_read(self, full_name: str) -> bool:
        return may_read(full_name, self.owner, self._api.context.repositories)

    async def check(self) -> str:
        _, first = await self._first_repositories()
        found = _repositories_in(first)
        if not found:
            raise Denied(f"GitHub shows no repository of {self.owner}; {_APPROVAL}")
        if "last" not in first.links and not any(item.get("private") for item in found):
            return f"connected: {self.owner}, but only public repositories are visible; {_APPROVAL}"
        return f"connected: {self.owner}"

    async def repositories(self) -> Page:
        return await self.warm.get(REPOSITORIES, self._list_repositories)

    async def _list_repositories(self) -> Page:
        request, first = await self._first_repositories()
        # The brief waits for this list, which may be thousands long, so the remaining pages are read at once.
        last = int(first.links["last"]["url"].query["page"]) if "last" in first.links else 1
        others = (replace(request, params={**request.params, "page": page}) for page in range(2, last + 1))
        pages = [first, *await asyncio.gather(*map(self.http.send, others))]
        found = {
            item["full_name"]: item
            for page in pages
            for item in _repositories_in(page)
            if self._is_ours(item)
        }
        newest = sorted(found.values(), key=lambda item: item.get("pushed_at") or "", reverse=True)
        return Page(
            [_repository(item) for item in newest if self.may_read(item["full_name"])],
            note=None
            if any(item.get("private") for item in newest)
            else f"GitHub shows only public repositories; {_APPROVAL}",
        )

    async def _first_repositories(self) -> tuple[Request, Response]:
        if self._api.fresh_headers:
            request = Request("GET /installation/repositories", params={"per_page": 100})
            return request, await self.http.send(request)
        request = Request(
            "GET /orgs/{org}/repos", {"org": self.owner}, {"per_page": 100, "sort": "full_name"}
        )
        with suppress(NotFound):
            return request, await self.http.send(request)
        request = replace(request, operation="GET /user/repos")
        response = await self.http.send(request)
        if "last" not in response.links and not any(map(self._is_ours, response.json)):
            raise Rejected(f"GitHub shows no organization or user {self.owner}; check GITHUB_ORG")
        return request, response

    def _is_ours(self, item: Any) -> bool:
        return bool(item["full_name"].lower().startswith(f"{self.owner.lower()}/"))

    async def read_ahead(
        self, deployed: Sequence[str], folders: Sequence[tuple[str, str | None]], scan: Scan
    ) -> None:
        await self._ahead.fetch(
            dict.fromkeys(map(self.full_name, deployed)),
            dict.fromkeys((self.full_name(repository), path) for repository, path in folders),
            scan,
        )

    async def commits(self, repository: str, path: str | None, scan: Scan) -> Page:
        if (rows := self._ahead.commits((self.full_name(repository), path), scan)) is not None:
            return Page(rows)
        variables = {"repo": self.full_name(repository), "path": path, **widened(scan)}
        return await rows_back_to(scan, self._api, "commits", variables)

    async def deployments(self, repository: str, scan: Scan) -> Page:
        name = self.full_name(repository)
        if (rows := self._ahead.deployments(name, scan)) is None:
            page = await rows_back_to(scan, self._api, "deployments", {"repo": name})
        else:
            listing = f"{self._api.settings['GITHUB_WEB_URL']}/{name}/deployments"
            page = Page([row | {"url": f"{listing}/{quote(row['environment'], safe='')}"} for row in rows])
        return replace(page, rows=list(map(_with_labels, page.rows)))

    async def deployment_state(self, repository: str, deployment: Row) -> str | None:
        if ended := self._ended.get(deployment["id"]):
            return ended
        equals = {"repo": (self.full_name(repository),), "deployment_id": (deployment["id"],)}
        statuses = await anext(self._api.table("deployment_statuses").fetch(Scan(equals)))
        state: str | None = next((row["state"] for row in statuses.rows), None)
        if state in ("success", "inactive"):
            self._ended[deployment["id"]] = state
        return state

    def comparison(self, repository: str, ref: str, base: str) -> Request:
        request = self._request("compare/{base}...{ref}", repository, ref=ref, base=base)
        return replace(request, params={"per_page": 100}, cached=is_full_sha(ref) and is_full_sha(base))

    async def changed_files(self, repository: str, ref: str, base: str | None) -> Page:
        if base:
            compared = await self.http.send(self.comparison(repository, ref, base))
            files, most = compared.json.get("files") or [], _MOST_COMPARED_FILES
        else:
            request = self._request("commits/{ref}", repository, ref=ref)
            files, most = (await all_items(self.http, request, _COMMIT_FILES)).items, _MOST_COMMIT_FILES
        cut = (
            f"GitHub lists only {most:,} changed files; ask for fewer commits" if len(files) >= most else None
        )
        return Page([_changed_file(item) for item in files], cut)

    async def file(self, repository: str, path: str, ref: str | None) -> File:
        request = self._request("contents/{path*}", repository, path=path.strip("/"), ref=ref)
        request = replace(request, params={"ref": ref})
        entry = (await self.http.send(request)).json
        if isinstance(entry, list) or entry["type"] != "file":
            raise Rejected(f"{path or '/'} is not a file; {self._api.context.name}.files lists the files")
        refuse_large(path, entry["size"])
        if entry["encoding"] == "base64":
            content = b64decode(entry["content"])
        else:
            # A file over 1 MB comes without its content.
            raw = replace(request, headers={"Accept": "application/vnd.github.raw+json"})
            content = (await self.http.send(raw)).content
        return File(entry["path"], content, entry["html_url"])

    async def paths(self, repository: str, ref: str | None, name: str | None = None) -> Page:
        request = self._request("git/trees/{ref}", repository, ref=ref or "HEAD")
        tree = (await self.http.send(replace(request, params={"recursive": 1}))).json
        root = (
            f"{self._api.settings['GITHUB_WEB_URL']}/{self.full_name(repository)}/blob/{quote(ref or 'HEAD')}"
        )
        rows = [
            {"path": item["path"], "bytes": item.get("size"), "url": f"{root}/{quote(item['path'])}"}
            for item in tree["tree"]
            if item["type"] == "blob"
        ]
        return Page(
            rows, "GitHub lists only part of so large a repository" if tree.get("truncated") else None
        )

    def _request(self, route: str, repository: str, **values: Any) -> Request:
        values["repo"] = self.full_name(repository)
        return Request(f"GET /repos/{{repo*}}/{route}", values, cached=is_full_sha(values.get("ref")))


def _with_labels(deployment: Row) -> Row:
    labels = [deployment[name] for name in ("environment", "task", "ref", "description", "payload")]
    stated = pick("payload.service || payload.app", deployment)
    # Vercel adds the project to the environment, after an en dash.
    environment, _, project = deployment["environment"].partition(" \N{EN DASH} ")
    return deployment | {
        "labels": json.dumps(labels, ensure_ascii=False),
        "service": stated if isinstance(stated, str) else None,
        "environment": environment,
        "project": project or None,
    }


def _repositories_in(response: Response) -> list[Any]:
    return list(
        pick("repositories", response.json) or () if isinstance(response.json, dict) else response.json
    )


def _repository(item: Any) -> Row:
    return {
        **{name: item.get(name) for name in ("name", "description", "default_branch", "archived")},
        "spellings": [item["full_name"]],
        "pushed_at": timestamp(item.get("pushed_at")),
        "url": item["html_url"],
    }


def _changed_file(item: Any) -> Row:
    return {
        **{name: item.get(name) for name in ("status", "additions", "deletions", "patch")},
        "path": item["filename"],
        "previous_path": item.get("previous_filename"),
        "url": item.get("blob_url"),
    }
