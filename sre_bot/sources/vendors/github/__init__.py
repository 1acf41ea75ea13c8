"""GitHub: the parts that need code rather than the manifest."""

from dataclasses import replace

from sre_bot.sources.code_hosts.signals import code_signals
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Source
from sre_bot.sources.vendors.github.app_tokens import AppTokens
from sre_bot.sources.vendors.github.host import GitHub
from sre_bot.sources.vendors.github.search import Search
from sre_bot.sources.vendors.github.tables import tables


def build(api: Api) -> Source:
    api = _with_addresses(api)
    if api.settings.get("GITHUB_APP_ID") and api.settings.get("GITHUB_APP_PRIVATE_KEY"):
        api.fresh_headers = AppTokens(api).headers
    # Enterprise Server has GraphQL beside /api/v3, not under it.
    graphql = api.with_settings(
        {"GITHUB_API_URL": api.settings["GITHUB_API_URL"].rstrip("/").removesuffix("/v3")}
    )
    graphql.fresh_headers = api.fresh_headers
    github = GitHub(api, graphql.http)
    search = Search(github, api.table("issue_search"))

    async def close() -> None:
        await api.http.close()
        await graphql.http.close()

    source = api.source(
        tables=[*tables(github, api), *search.tables()],
        signals=[*code_signals(github, api.context.services), search.signal()],
        check=github.check,
    )
    return replace(source, close=close)


def _with_addresses(api: Api) -> Api:
    usual = api.settings["GITHUB_API_URL"].rstrip("/")
    usual = usual.removesuffix("/api/v3") if usual.endswith("/api/v3") else usual.replace("//api.", "//", 1)
    web = api.settings.get("GITHUB_WEB_URL", usual).rstrip("/")
    return api.with_settings({"GITHUB_WEB_URL": web})
