"""A stand-in for GitHub."""

from collections.abc import Collection
from dataclasses import replace

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.github import activity, git, graphql, search
from sre_bot.demo.vendors.github.account import WEB, GitHubAccount
from sre_bot.demo.vendors.github.sign_in import INSTALLATION, TOKEN, SignIn
from sre_bot.demo.vendors.strict_api import StrictApi, keys
from sre_bot.demo.world import World


def build(
    world: World, page_size: int = 100, app_key: str | None = None, only_public: Collection[str] | None = None
) -> StandIn:
    """`only_public` plays a token that the organization has not approved: it sees only those repositories."""
    if only_public is not None:
        world = replace(world, repositories=[one for one in world.repositories if one.name in only_public])
    sign_in = SignIn(app_key)
    api = StrictApi(sign_in.authenticate, lambda message: {"message": message})
    api.add(f"GET /orgs/{world.organization}/installation", sign_in.installation)
    api.add(f"POST /app/installations/{INSTALLATION}/access_tokens", sign_in.mint, body=keys("permissions"))
    account = GitHubAccount(world, api, page_size, sign_in, private=only_public is None)
    for part in (activity, git, graphql, search):
        part.add_routes(account)
    settings = {"GITHUB_TOKEN": TOKEN, "GITHUB_ORG": world.organization, "GITHUB_WEB_URL": WEB}
    return StandIn(api.app, lambda url: settings | {"GITHUB_API_URL": url})
