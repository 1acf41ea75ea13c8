"""Sentry: the parts that need code. Most reads must first turn project names into ids."""

from sre_bot.sources.manifest.api import Api
from sre_bot.sources.table import Source
from sre_bot.sources.vendors.sentry.events import Events
from sre_bot.sources.vendors.sentry.frames import frames_table
from sre_bot.sources.vendors.sentry.issues import Issues
from sre_bot.sources.vendors.sentry.organization import Organization
from sre_bot.sources.vendors.sentry.releases import Releases


def build(api: Api) -> Source:
    api = _with_addresses(api)
    organization = Organization(api)
    issues, releases = Issues(organization), Releases(organization, api.table("deploys"))
    return api.source(
        tables=[
            organization.table(),
            issues.table(),
            Events(organization).table(),
            frames_table(organization),
            releases.table(),
        ],
        signals=[organization.signal(), issues.signal(), releases.signal()],
    )


def _with_addresses(api: Api) -> Api:
    root = api.settings["SENTRY_BASE_URL"].rstrip("/").removesuffix("/api/0")
    slug = api.settings["SENTRY_ORG"]
    hosted = root.endswith((".sentry.io", "//sentry.io"))
    usual = f"https://{slug}.sentry.io" if hosted else f"{root}/organizations/{slug}"
    addresses = {
        "SENTRY_BASE_URL": root,
        "SENTRY_WEB_URL": api.settings.get("SENTRY_WEB_URL", usual).rstrip("/"),
    }
    return api.with_settings(addresses)
