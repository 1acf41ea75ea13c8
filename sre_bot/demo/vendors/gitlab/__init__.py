"""A stand-in for GitLab. A repository whose name has slashes is in a subgroup."""

from collections.abc import Mapping

from sre_bot.demo.stand_in import StandIn
from sre_bot.demo.vendors.gitlab import activity, git
from sre_bot.demo.vendors.gitlab.group import WEB, Group
from sre_bot.demo.vendors.strict_api import Refusal, StrictApi
from sre_bot.demo.world import World

_TOKEN = "demo-gitlab-token"


def build(world: World, page_size: int = 100, root: str = "") -> StandIn:
    """`root` is the path that a self-managed server is served under."""
    api = StrictApi(_authenticate, lambda message: {"message": message})
    group = Group(world, api, page_size, root)
    activity.add_routes(group)
    git.add_routes(group)
    settings = {"GITLAB_TOKEN": _TOKEN, "GITLAB_GROUP": world.organization, "GITLAB_WEB_URL": WEB}
    return StandIn(api.app, lambda url: settings | {"GITLAB_URL": url + root})


def _authenticate(headers: Mapping[str, str]) -> None:
    if headers.get("Authorization") != f"Bearer {_TOKEN}":
        raise Refusal(401, "401 Unauthorized")
