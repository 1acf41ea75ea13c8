import random

import pytest
from aiohttp import web

from sre_bot.sources.table import Denied
from tests.sources.vendors.kubernetes.faults import FAULTS
from tests.sources.vendors.kubernetes.oddities import ODDITIES
from tests.sources.vendors.kubernetes.shop import Shop


def odd_shop():
    shop = Shop()
    for change in ODDITIES.values():
        change(shop)
    return shop


@pytest.mark.parametrize("name", FAULTS)
async def test_a_fault_is_one_problem_on_the_object_that_is_wrong(name):
    change, expected, words = FAULTS[name]
    change(shop := Shop())
    (row,) = await shop.problems()
    assert (row["service"], row["fault"], row["object"], row["decisive"]) == expected
    assert words in f"{row['summary']} {row['quote']}"
    assert "w0rd" not in repr(row)


@pytest.mark.parametrize("name", ODDITIES)
async def test_an_oddity_is_no_problem(name):
    ODDITIES[name](shop := Shop())
    assert await shop.problems() == []


async def test_a_cluster_with_every_oddity_is_well():
    assert await odd_shop().problems() == []


async def test_a_node_names_what_else_is_on_it():
    FAULTS["kubelet_down"][0](shop := Shop())
    (row,) = await shop.problems()
    assert (row["kind"], sorted(row["affected"])) == ("node", ["cart", "pay", "web"])


async def test_one_quota_that_stops_two_workloads_is_one_problem():
    shop = Shop()
    for name in ("cart", "pay"):
        shop.refuse(name, "exceeded quota: team, requested: pods=1")
    (row,) = await shop.problems()
    assert (row["service"], row["affected"]) == ("cart", ["pay"])


async def test_a_cause_comes_before_a_symptom_and_all_pods_before_one():
    shop = Shop()
    shop.crash("cart")
    shop.crash("web")
    shop.pods("web")[1]["status"] = Shop().pods("web")[1]["status"]
    FAULTS["claim_too_large"][0](shop)
    rows = await shop.problems()
    assert [row["service"] for row in rows] == ["db", "cart", "web"]
    assert rows[2]["summary"].endswith("(1 of 2 pods)")


async def test_with_only_pods_and_their_controllers_the_rest_is_stated_and_not_called_missing():
    FAULTS["private_image"][0](shop := Shop())
    granted = ("pods", "events", "nodes", "deployments", "statefulsets", "daemonsets", "replicasets", "apis")
    async with shop.read() as read:
        read.stand_in.intercept = lambda request: (
            None if request.path.endswith(granted) else web.Response(status=403)
        )
        rows, calls = await read("sre.problems"), await read("sre.dependencies")
    assert rows.column("fault") == ["image"]
    assert "services is forbidden in shop" in rows.cut
    assert "applications" not in rows.cut
    assert calls.where(caller="web").column("callee") == ["cart", "pay"]


async def test_a_kind_that_the_server_lacks_is_simply_absent():
    async with Shop().read() as read:
        lacking = ("services", "apis", "routes", "gateways", "applications", "rollouts", "ions", "releases")
        read.stand_in.intercept = lambda request: (
            web.Response(status=404) if request.path.endswith(lacking) else None
        )
        rows = await read("sre.problems")
    assert (rows, rows.cut) == ([], None)


async def test_a_pattern_that_matches_no_namespace_is_not_a_cluster_that_is_well():
    async with Shop().read(SRE_KUBERNETES_NAMESPACES="team-*") as read:
        with pytest.raises(Denied, match="no namespace matches"):
            await read("sre.problems")


async def test_among_many_namespaces_those_around_a_service_are_examined():
    shop = Shop()
    for number in range(12):
        shop.deploy(f"app{number}", 9000, namespace=f"team{number}")
        shop.crash(f"app{number}")
    shop.set_env("cart", STOCK_URL="http://app7.team7:9000")
    async with shop.read() as read:
        rows = await read("sre.problems", near="web")
    assert rows.column("service") == ["app7"]
    assert len(read.stand_in.calls) < 60


@pytest.mark.parametrize("seed", range(12))
async def test_any_mix_of_faults_and_missing_objects_is_examined(seed):
    pick, shop = random.Random(seed), odd_shop()
    mixed = []
    for name in pick.sample(sorted(FAULTS), 8):
        FAULTS[name][0](other := Shop())
        mixed += other.items
    unique = {(one["kind"], one["metadata"]["name"]): one for one in pick.sample(mixed, 80) + shop.items[30:]}
    shop.items = [one for one in unique.values() if pick.random() < 0.85]
    for row in await shop.problems():
        assert row["service"]
        assert "/" in row["object"]
        assert 0 < row["strength"] <= 1
