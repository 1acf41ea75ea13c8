"""A stand-in for GitHub."""

from collections.abc import Mapping

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.github import activity, git, search
from sre_bot.demo.vendors.github.account import WEB, Account
from sre_bot.demo.vendors.strict_api import Refusal, StrictApi
from sre_bot.demo.world import World

_TOKEN = "demo-github-token"


def build(world: World, page_size: int = 100) -> StandIn:
    api = StrictApi(_authenticate, lambda message: {"message": message})
    account = Account(world, api, page_size)
    for part in (activity, git, search):
        part.add_routes(account)
    settings = {"GITHUB_TOKEN": _TOKEN, "GITHUB_ORG": world.organization, "GITHUB_WEB_URL": WEB}
    return StandIn(api.app, lambda url: settings | {"GITHUB_API_URL": url})


def _authenticate(headers: Mapping[str, str]) -> None:
    if headers.get("Authorization") != f"Bearer {_TOKEN}":
        raise Refusal(401, "Bad credentials")
    if headers.get("X-GitHub-Api-Version") != "2022-11-28" or "User-Agent" not in headers:
        raise Refusal(400, "a supported API version and a User-Agent are required")
