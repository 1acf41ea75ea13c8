"""GitLab: the parts that need code rather than the manifest."""

from dataclasses import replace

from sre_bot.sources.code_hosts.discussions import discussions
from sre_bot.sources.code_hosts.signals import code_signals
from sre_bot.sources.code_hosts.tables import repository_tables
from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Source
from sre_bot.sources.vendors.gitlab.host import GitLab
from sre_bot.sources.vendors.gitlab.search import code_search, issue_search


def build(api: Api) -> Source:
    api = _with_addresses(api)
    gitlab = GitLab(api)
    tables = repository_tables(gitlab, api)
    tables["repositories"] = replace(tables["repositories"], name="projects", description="Projects.")
    tables["code_search"] = code_search(tables["code_search"])
    issues = issue_search(api.table("issue_search"), gitlab.projects)
    return api.source(
        tables=[*tables.values(), issues],
        signals=[*code_signals(gitlab, api.context.services), discussions(issues.fetch)],
        check=gitlab.check,
    )


def _with_addresses(api: Api) -> Api:
    """People paste addresses with a closing slash, or that of the API."""
    roots = {
        name: api.settings[name].rstrip("/").removesuffix("/api/v4")
        for name in ("GITLAB_URL", "GITLAB_WEB_URL")
    }
    return api.with_settings(roots | {"GITLAB_GROUP": api.settings["GITLAB_GROUP"].strip("/")})
