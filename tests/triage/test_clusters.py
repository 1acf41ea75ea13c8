"""Briefs with Kubernetes as the only source."""

from contextlib import AsyncExitStack
from datetime import timedelta
from typing import get_args

import pytest

from sre_bot.demo.world import LogLine
from sre_bot.domain.caller import Caller
from sre_bot.sources.context import SourceContext
from sre_bot.sources.registry import build_bundled
from sre_bot.sources.vendors.kubernetes.problems.problem import Fault
from sre_bot.sql.layer import DataLayer
from sre_bot.triage.advise.playbooks import load_playbooks
from sre_bot.triage.brief import make_brief
from sre_bot.triage.gather.reader import providers_in
from tests.sources.vendors.kubernetes.faults import FAULTS, add_variables
from tests.sources.vendors.kubernetes.oddities import ODDITIES
from tests.sources.vendors.kubernetes.shop import NOW, Shop, ago, condition, owned_by, roll_out


async def brief_of(service="web", **clusters):
    async with AsyncExitStack() as stack:
        sources = []
        for name, shop in clusters.items():
            server = await stack.enter_async_context(shop.served())
            sources.append(build_bundled("kubernetes", SourceContext(name, server.variables)))
        data = await stack.enter_async_context(DataLayer(sources))

        async def ask(sql, purpose):
            return await data.ask(sql, Caller(now=NOW, investigation_id="a"), purpose)

        return await make_brief(
            None,
            ask,
            providers_in(data.catalog),
            data.services,
            load_playbooks(),
            NOW,
            question=f"what is wrong with {service}?",
        )


def broken(name):
    FAULTS[name][0](shop := Shop())
    return shop


def log(shop, service, message, lines=40):
    shop.logs += [LogLine(NOW - timedelta(seconds=5 * n), service, "error", message) for n in range(lines)][
        ::-1
    ]


def serving_for_an_hour():
    shop = Shop()
    shop.logs = [LogLine(NOW - timedelta(minutes=55 - n), "web", "info", "served") for n in range(50)]
    return shop


def just_started(minutes=9):
    shop = Shop()
    for pod in (one for one in shop.items if one["kind"] == "Pod"):
        pod["metadata"]["creationTimestamp"] = ago(minutes)
    shop.logs = [
        LogLine(NOW - timedelta(minutes=minutes), name, "info", "up") for name in ("web", "cart", "db")
    ]
    return shop


def test_every_fault_has_a_playbook():
    assert set(get_args(Fault)) <= {playbook.kind for playbook in load_playbooks()}


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("selector", "kubectl -n shop describe service/cart"),
        ("scaled_to_zero", "kubectl -n shop scale deployment/pay --replicas 2"),
        ("kubelet_down", "kubectl -n shop describe node node-b"),
        ("quota", "kubectl -n shop describe resourcequota/team"),
        ("private_image", "kubectl -n shop describe pod pay-7d9f-0"),
    ],
)
async def test_the_broken_object_leads_and_not_the_caller_that_complains(name, command):
    shop, (_, (service, kind, _, _), words) = broken(name), FAULTS[name]
    log(shop, "web", "request failed: rpc error: code = Unavailable desc = connection refused")
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.kind, top.steps[0].command) == (service, kind, command)
    assert words in top.reasons[0].text


async def test_a_crash_loop_is_explained_by_its_last_run():
    shop = broken("crash_loop")
    log(shop, "pay", 'FATAL: password authentication failed for user "pay"', 2)
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.kind) == ("pay", "credential")


@pytest.mark.parametrize(
    ("level", "line", "kind"),
    [
        ("info", "Can't open the append-only file: Permission denied", "file_access"),
        ("info", "chown: changing ownership of x: Operation not permitted", "file_access"),
        ("error", "mkdir /cache: read-only file system", "file_access"),
        ("info", 'User "system:serviceaccount:shop:pay" cannot list resource "pods"', "cluster_rights"),
        ("error", "the ledger's checksum is 7, wanted 9", "crash"),
        ("info", "usage: pay [--region REGION]", "crash"),
    ],
)
async def test_a_crash_loops_last_line_is_quoted_whatever_it_says(level, line, kind):
    shop = broken("crash_loop")
    shop.logs = [LogLine(NOW - timedelta(minutes=1), "pay", level, line)]
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.kind) == ("pay", kind)
    assert any(line in reason.text for reason in top.reasons)


async def test_the_alerted_services_log_is_read_however_many_others_there_are():
    shop = Shop()
    for number in range(40):
        shop.deploy(f"app{number}", 9000, replicas=1)
    shop.deploy("zoo", 9000, replicas=1)
    shop.logs = [LogLine(NOW - timedelta(minutes=55 - n), "zoo", "info", "served") for n in range(50)]
    log(shop, "zoo", "write /data/a: no space left on device")
    assert (await brief_of("zoo", kubernetes=shop)).top.kind == "disk"


async def test_calls_from_one_node_that_reach_nothing_point_at_the_node():
    shop = Shop()
    shop.scale("web", 1)
    shop.logs = [LogLine(NOW - timedelta(minutes=55 - n), "web", "info", "served") for n in range(50)]
    log(shop, "web", "could not load the basket: dial tcp: lookup cart on 10.96.0.10:53: no such host")
    log(shop, "web", "charging is unavailable, giving up after connection refused by pay:5005")
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.kind) == ("node-a", "node_path")


async def test_a_cluster_that_is_well_has_no_suspect():
    shop = Shop()
    for change in ODDITIES.values():
        change(shop)
    assert (await brief_of(kubernetes=shop)).top is None


@pytest.mark.parametrize(("minutes", "confidence"), [(5, "medium"), (30_000, None)])
async def test_a_fault_that_no_known_call_leads_to_is_doubted_and_an_old_one_ignored(minutes, confidence):
    shop = Shop()
    shop.deploy("reports", 9000)
    shop.wait("reports", "ImagePullBackOff")
    for pod in shop.pods("reports"):
        pod["status"]["conditions"] = [condition("Ready", False, minutes)]
    top = (await brief_of(kubernetes=shop)).top
    assert (top and top.confidence) == confidence


async def test_a_node_is_told_with_what_is_on_it():
    top = (await brief_of(kubernetes=broken("kubelet_down"))).top
    assert "affects cart, pay and web" in top.reasons[0].text


async def test_a_parked_service_is_a_suspect_only_when_it_is_asked_about():
    ODDITIES["a_parked_deployment"](shop := Shop())
    assert (await brief_of("legacy", kubernetes=shop)).top.title == "scaled to 0 replicas"


async def test_a_finding_names_its_cluster_and_gives_no_command_for_an_unknown_context():
    top = (await brief_of(eu=Shop(), us=broken("selector"))).top
    assert top.title.endswith("in cluster `us`")
    assert [step.command for step in top.steps] == [None]


@pytest.mark.parametrize("chatter", [0, 1000])
async def test_a_ready_callees_log_is_read_and_its_silence_until_now_is_its_past(chatter):
    shop = Shop()
    shop.set_env("web", ZOO_URL="http://zoo:9000")
    for name in (*(f"app{number}" for number in range(20)), "zoo"):
        shop.deploy(name, 9000, replicas=1)
        lines = range(chatter * (name != "zoo"), 0, -1)
        shop.logs += [LogLine(NOW - timedelta(seconds=n / 10), name, "info", "served") for n in lines]
    log(shop, "zoo", "write /data/a: no space left on device")
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.kind) == ("zoo", "disk")


async def test_in_a_system_that_has_just_started_a_line_is_no_suspect_for_being_new():
    shop = just_started()
    log(shop, "cart", "the basket is empty")
    assert (await brief_of(kubernetes=shop)).top is None


async def test_a_failed_dial_that_a_callee_passes_on_is_that_callees_and_its_address_is_named():
    shop = Shop()
    shop.deploy("tax", 9000, replicas=1)
    shop.set_env("cart", DB_ADDR="db:5432", TAX_ADDR="tax:9000")
    shop.scale("cart", 1)
    shop.pods("cart")[0]["spec"]["nodeName"] = "node-c"
    for name, ip, what in (("db", "10.96.0.5", "no basket"), ("tax", "10.96.0.6", "could not price it")):
        shop.get("Service", name)["spec"]["clusterIP"] = ip
        log(shop, "web", f"{what}: rpc error: code = Internal desc = dial tcp {ip}:9000: connection refused")
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.kind) == ("node-c", "node_path")
    assert "db and tax" in top.title


async def test_in_a_system_that_has_just_started_calls_that_failed_only_at_first_are_no_suspect():
    shop = just_started()
    shop.logs += [LogLine(NOW - timedelta(minutes=8), "web", "error", "connection refused by cart:7070")] * 6
    shop.logs += [LogLine(NOW - timedelta(minutes=7 - n), "web", "info", "served") for n in range(7)]
    assert (await brief_of(kubernetes=shop)).top is None


async def test_in_a_system_that_has_just_started_an_error_is_the_callees_that_passed_it_on():
    shop, said = just_started(4), "password authentication failed"
    log(shop, "cart", said, 20)
    log(shop, "web", f"no basket: rpc error: code = Internal desc = {said}", 20)
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.kind) == ("cart", "credential")


async def test_the_reason_for_a_crash_may_come_before_the_steps_of_stopping():
    shop = broken("crash_loop")
    lines = ["Port 5005 was already in use", *(f"closing the {part}" for part in "abcdefgh")]
    shop.logs = [
        LogLine(NOW - timedelta(seconds=70 - n), "pay", "info", line) for n, line in enumerate(lines)
    ]
    assert (await brief_of(kubernetes=shop)).top.kind == "port_taken"


async def test_a_node_that_has_just_failed_is_a_suspect_though_no_pod_is_left_on_it():
    shop = Shop()
    shop.get("Node", "node-c")["status"]["conditions"] = [condition("Ready", "Unknown", 4)]
    assert (await brief_of(kubernetes=shop)).top.service == "node-c"


async def test_calls_from_several_nodes_that_reach_nothing_on_one_point_at_that_one():
    shop = Shop()
    for name in ("cart", "pay"):
        shop.set_spec(name, nodeName="node-c")
    shop.logs = [LogLine(NOW - timedelta(minutes=55 - n), "web", "info", "served") for n in range(50)]
    log(shop, "web", "could not load the basket: dial tcp cart:7070: no route to host")
    log(shop, "web", "charging is unavailable, giving up after connect timeout to pay:5005")
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.kind) == ("node-c", "node_unreached")


def without_a_probe(shop):
    for pod in shop.pods("cart"):
        del pod["spec"]["containers"][0]["readinessProbe"]


def on_another_port(shop):
    without_a_probe(shop)
    add_variables(shop, "cart", PORT="7071")


def without_a_service(shop):
    shop.deploy("tax", 9000)
    shop.remove(shop.get("Service", "tax"))


def without_a_workload(shop):
    shop.add("Service", "tax", spec={"selector": {"app": "tax"}, "ports": [{"port": 9000}]})


def crossed(shop):
    shop.deploy("admin", 9000, BASKET_ADDR="cart:7070", PAY_URL="http://pay:5005")
    shop.set_env("web", BASKET_ADDR="pay:5005")


@pytest.mark.parametrize(
    ("change", "error", "service", "words"),
    [
        (without_a_probe, "connection refused by cart:7070", "cart", "has no probe"),
        (without_a_service, "lookup tax on 10.96.0.10:53: no such host", "tax", "o Service leads"),
        (without_a_workload, "IllegalStateException: no instances available for tax", "tax", "no workload"),
        (
            lambda shop: shop.set_env("web", CART_ADDR="pay:5005"),
            "rpc error: code = Unimplemented desc = no method",
            "web",
            "is named after `cart`",
        ),
        (on_another_port, "connection refused by cart:7070", "cart", "port 7071, not on 7070"),
        (
            crossed,
            "rpc error: code = Unimplemented desc = no method",
            "web",
            "elsewhere that setting names `cart`",
        ),
        (
            lambda shop: add_variables(shop, "cart", TAX_ADDR="10.96.9.9:9000"),
            "rpc error: code = Internal desc = dial tcp 10.96.9.9:9000: i/o timeout",
            "cart",
            "in `TAX_ADDR` is a fixed IP address",
        ),
        (
            lambda shop: add_variables(shop, "web", HTTP_PROXY="http://me:hunter2@out:3128"),
            "proxyconnect tcp: dial tcp out:3128: connection refused",
            "web",
            "through a proxy; `NO_PROXY` lacks it",
        ),
    ],
)
async def test_what_may_be_meant_is_a_suspect_only_when_calls_fail_just_there(change, error, service, words):
    change(shop := Shop())
    shop.logs = [LogLine(NOW - timedelta(minutes=55 - n), "web", "info", "served") for n in range(50)]
    assert (await brief_of(kubernetes=shop)).top is None
    log(shop, "web", error)
    brief = await brief_of(kubernetes=shop)
    assert brief.top.service == service
    assert any(words in reason.text for reason in brief.top.reasons)
    assert "hunter2" not in repr(brief)


async def test_a_name_that_does_not_resolve_says_nothing_of_whether_its_pods_listen():
    without_a_probe(shop := Shop())
    shop.logs = [LogLine(NOW - timedelta(minutes=55 - n), "web", "info", "served") for n in range(50)]
    log(shop, "web", "dial tcp: lookup cart on 10.96.0.10:53: no such host")
    assert (await brief_of(kubernetes=shop)).top.kind == "dns"


async def test_the_last_words_are_those_of_the_pod_that_dies_and_not_of_the_one_that_serves():
    shop = broken("crash_loop")
    shop.pods("pay")[1]["status"] = Shop().pods("pay")[1]["status"]
    last = LogLine(NOW - timedelta(minutes=1), "pay", "info", "usage: pay [--region REGION]")
    # The stand-in gives the lines to the two pods in turn.
    for seconds in range(50, 0, -1):
        shop.logs += [last, LogLine(NOW - timedelta(seconds=seconds), "pay", "info", "served")]
    top = (await brief_of(kubernetes=shop)).top
    assert any(last.message in reason.text for reason in top.reasons)


async def test_the_first_traffic_after_a_silence_is_no_suspect():
    shop = Shop()
    shop.logs = [LogLine(NOW - timedelta(minutes=40), "db", "info", "checkpoint")]
    for seconds in range(600, 0, -5):
        time = NOW - timedelta(seconds=seconds)
        shop.logs += [LogLine(time, name, "info", f"{name} served") for name in ("web", "cart", "pay")]
    assert (await brief_of(kubernetes=shop)).top is None


async def test_calls_that_fail_at_a_services_address_bear_out_a_doubt_about_its_endpoints():
    shop = Shop()
    shop.get("Service", "cart")["spec"] = {"clusterIP": "10.96.0.5", "ports": [{"port": 7070}]}
    shop.add("Endpoints", "cart", subsets=[{"addresses": [{"ip": "172.20.9.14"}]}])
    shop.logs = [LogLine(NOW - timedelta(minutes=55 - n), "web", "info", "served") for n in range(50)]
    log(shop, "web", "dial tcp 10.96.0.5:7070: connection refused")
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.kind) == ("cart", "service_routing")


async def test_the_line_just_before_a_dying_programs_error_is_quoted_too():
    shop = broken("crash_loop")
    shop.scale("pay", 1)
    lines = [("info", "Unrecognized VM option"), ("error", "No machine was made"), ("error", "Will exit")]
    lines += [("info", "the launcher has an update")] * 6
    shop.logs = [LogLine(NOW - timedelta(seconds=60 - n / 10), "pay", *one) for n, one in enumerate(lines)]
    top = (await brief_of(kubernetes=shop)).top
    assert any("Unrecognized VM option" in reason.text for reason in top.reasons)


@pytest.mark.parametrize(
    ("rolled_out", "suspect"),
    [({"pay": 4}, "pay"), ({"pay": 40}, "web"), ({"pay": 1}, "web"), ({"pay": 4, "cart": 4}, "web")],
)
async def test_time_outs_that_name_nobody_are_of_the_one_callee_just_rolled_out(rolled_out, suspect):
    shop = serving_for_an_hour()
    for name, minutes in rolled_out.items():
        roll_out(shop, name, "2.0", minutes)
    log(shop, "web", "rpc error: code = DeadlineExceeded desc = context deadline exceeded")
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.change is not None) == (suspect, suspect == "pay")


@pytest.mark.parametrize(
    "swapped",
    [
        {"TAX_ADDR": "pay:5005", "PAY_ADDR": "tax:5005"},
        {"LEVY_URL": "http://pay:5005", "BILL_URL": "http://tax:5005"},
    ],
)
async def test_swapped_addresses_are_the_fault_of_their_holder_and_not_of_who_repeats_its_error(swapped):
    shop = serving_for_an_hour()
    shop.deploy("tax", 5005)
    shop.set_env("web", CART_ADDR="cart:7070", BILL_URL="http://pay:5005")
    shop.set_env("cart", **swapped)
    log(shop, "web", "rpc error: code = Internal desc = rpc error: code = Unimplemented desc = no method")
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, top.kind) == ("cart", "wrong_callee")


@pytest.mark.parametrize(("seconds_apart", "is_quoted"), [(1, False), (110, True)])
async def test_a_stores_warning_is_a_clue_if_it_goes_on_and_not_if_it_was_of_its_start(
    seconds_apart, is_quoted
):
    shop, began = Shop(), NOW - timedelta(minutes=55)
    warning = "the option old_timestamps is deprecated"
    shop.logs = [
        LogLine(began + timedelta(seconds=n * seconds_apart), "db", "warn", warning) for n in range(28)
    ]
    log(shop, "db", "Too many connections")
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, warning in top.title) == ("db", is_quoted)


@pytest.mark.parametrize(("age", "is_quoted"), [(5, False), (600, True)])
async def test_a_note_just_before_is_no_clue_if_a_pod_was_coming_up(age, is_quoted):
    shop, note = serving_for_an_hour(), "joined the replication group as a follower"
    shop.pods("db")[0]["metadata"]["creationTimestamp"] = ago(age)
    shop.logs.append(LogLine(NOW - timedelta(minutes=4.5), "db", "info", note))
    log(shop, "db", "Too many connections")
    top = (await brief_of(kubernetes=shop)).top
    assert (top.service, note in top.title) == ("db", is_quoted)


async def test_the_title_of_a_change_is_not_quoted_as_a_setting():
    shop = broken("selector")
    shop.edited(shop.get("Service", "cart"), 4, spec=["selector"])
    log(shop, "web", "connection refused by cart:7070")
    brief = await brief_of(kubernetes=shop)
    assert "Edited service/cart" in brief.top.title
    assert " set `" not in repr(brief)


async def test_an_argo_rollout_is_undone_with_its_own_plugin():
    roll_out(shop := serving_for_an_hour(), "pay", "2.0", 4)
    shop.remove(shop.get("Deployment", "pay"))
    for name in ("pay-7d9f", "pay-8e0a"):
        metadata = shop.get("ReplicaSet", name)["metadata"]
        metadata["ownerReferences"] = owned_by("Rollout", "pay")
        (revision,) = metadata["annotations"].values()
        metadata["annotations"] = {"rollout.argoproj.io/revision": revision}
    for pod in shop.pods("pay"):
        pod["metadata"]["labels"] = {"app": "pay", "rollouts-pod-template-hash": "7d9f"}
    log(shop, "pay", "TypeError: cannot read properties of undefined")
    top = (await brief_of(kubernetes=shop)).top
    assert top.steps[0].command == "kubectl argo rollouts -n shop undo pay --to-revision=1"
