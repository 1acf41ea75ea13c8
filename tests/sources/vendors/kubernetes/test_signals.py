import random
import string

import pytest

from sre_bot.demo.world import LogLine
from sre_bot.redact import Redactor
from tests.sources.vendors.kubernetes.faults import FAULTS, autoscale, run_job
from tests.sources.vendors.kubernetes.oddities import ODDITIES
from tests.sources.vendors.kubernetes.shop import NOW, Shop, ago, roll_out


async def rows_of(shop, table, **equals):
    async with shop.read() as read:
        return await read(table, **equals)


async def test_calls_are_learnt_from_addresses():
    shop = Shop()
    shop.deploy("edge", 80, OTEL_EXPORTER_ENDPOINT="http://cart:7070")
    shop.add(
        "ConfigMap", "nginx", data={"site.conf": "location / { proxy_pass http://web:8080; }\nlisten x:80;"}
    )
    shop.set_spec("edge", volumes=[{"name": "conf", "configMap": {"name": "nginx"}}])
    shop.set_container("db", args=["--audit-url", "http://pay:5005"])
    edges = {(row["caller"], row["callee"]) for row in await rows_of(shop, "sre.dependencies")}
    assert edges == {
        ("edge", "web"),
        ("web", "cart"),
        ("web", "pay"),
        ("cart", "db"),
        ("db", "pay"),
        ("pay", "api.bank.example"),
    }


async def test_no_part_of_a_password_is_taken_for_an_address():
    pick, shop = random.Random(1), Shop()
    for number in range(60):
        password = "".join(f"zq{pick.choice(string.punctuation)}" for _ in range(3)) + "zq.zq:12"
        shop.deploy(
            f"app{number}",
            9000,
            replicas=1,
            DB_URL=f"postgres://app:{password}@db:5432/x",
            DB_PASSWORD=password,
        )
    async with shop.read() as read:
        calls, problems = await read("sre.dependencies"), await read("sre.problems")
    assert len(calls.where(callee="db")) == 61
    assert "zq" not in repr((calls, problems))


async def test_services_have_kinds_and_a_cron_job_is_one_service():
    shop = Shop()
    run_job(shop, 20, "Complete")
    run_job(shop, 5, "Complete")
    kinds = {row["service"]: row["kind"] for row in await rows_of(shop, "sre.services")}
    assert kinds == {
        "web": "service",
        "cart": "service",
        "pay": "service",
        "db": "datastore",
        "report": "job",
    }


async def test_releases_of_one_chart_are_services_of_their_own():
    shop = Shop()
    for release, chart in (
        ("orders", "app"),
        ("users", "app"),
        ("suite", "mail"),
        ("suite", "sms"),
        ("prod", "tax"),
    ):
        labels = {"app.kubernetes.io/name": chart, "app.kubernetes.io/instance": release}
        shop.deploy(f"{release}-{chart}", 9000, labels=labels)
    names = set((await rows_of(shop, "sre.workloads")).column("service"))
    assert names - {"web", "cart", "pay", "db"} == {"orders", "users", "mail", "sms", "tax"}


async def test_workloads_name_their_place_and_leave_out_the_long_dead():
    ODDITIES["a_pod_evicted_weeks_ago"](shop := Shop())
    for pod in shop.pods("search"):
        pod["metadata"]["labels"] = {"app": "search", "rollouts-pod-template-hash": "7d9f"}
    rows = await rows_of(shop, "sre.workloads", service="search")
    assert [(row["owner"], row["node"], row["cluster"], row["status"]) for row in rows] == [
        ("rollout/search", node, "kubernetes", "healthy") for node in ("node-a", "node-b")
    ]


@pytest.mark.parametrize(
    ("tag", "ref"),
    [
        ("sha-860c190", "860c190"),
        ("main-860c190-1700000000", "860c190"),
        ("v1.4.0-3-g860c190", "860c190"),
        ("sha-1234567", "1234567"),
        ("build-20270304", "build-20270304"),
        ("1.4.0", "1.4.0"),
    ],
)
async def test_a_rollout_has_its_revisions_and_the_commit_in_its_tag(tag, ref):
    roll_out(shop := Shop(), "pay", tag, 10)
    (row,) = await rows_of(shop, "sre.changes")
    assert (row["ref"], row["version"], row["revision"], row["previous_revision"]) == (ref, tag, 2, 1)


async def test_a_first_revision_is_no_change():
    shop = Shop()
    for item in shop.items:
        item["metadata"]["creationTimestamp"] = ago(5)
    shop.edited(shop.get("Service", "pay"), 5, spec=["ports"])
    said = "Scaled up replica set pay-7d9f from 0 to 2"
    shop.event(shop.get("Deployment", "pay"), "ScalingReplicaSet", said, 4.8, 1, "Normal")
    assert await rows_of(shop, "sre.changes") == []


async def test_scaling_is_a_change_unless_a_rollout_or_an_autoscaler_did_it():
    shop = Shop()
    for name in ("web", "cart", "pay"):
        shop.scale(name, 1, minutes=9)
    autoscale(shop, "web")
    roll_out(shop, "pay", "2", 10)
    assert sorted((await rows_of(shop, "sre.changes")).column("title")) == [
        "Rollout of deployment/pay, revision 2",
        "Scaled deployment/cart from 2 to 1 replicas",
    ]


async def test_an_edited_config_map_is_a_change_to_those_that_use_it_and_is_redacted():
    shop = Shop()
    settings = shop.add(
        "ConfigMap", "settings", data={"POOL": "2", "DB_PASSWORD": "hunter2x", "MODE": "fast"}
    )
    shop.edited(settings, 7, data=["POOL", "DB_PASSWORD"])
    shop.set_container("cart", envFrom=[{"configMapRef": {"name": "settings"}}])
    shop.get("Deployment", "cart")["spec"]["template"]["spec"] = shop.pods("cart")[0]["spec"]
    (row,) = await rows_of(shop, "sre.changes")
    assert (row["service"], row["title"], row["author"]) == (
        "cart",
        "Edited configmap/settings",
        "kubectl-edit",
    )
    assert Redactor().text(row["detail"]) == "POOL=2; DB_PASSWORD=[redacted]"
    (stored,) = await rows_of(shop, "configmaps")
    assert Redactor().value(stored["data"]) == {"POOL": "2", "DB_PASSWORD": "[redacted]", "MODE": "fast"}


async def test_the_last_run_of_a_crashing_pod_is_read_before_those_that_are_well():
    shop = Shop()
    for number in range(30):
        shop.deploy(f"app{number}", 9000)
    shop.deploy("zoo", 9000, replicas=1)
    shop.crash("zoo")
    shop.logs = [LogLine(NOW, "zoo", "error", "password authentication failed")]
    (row,) = await rows_of(shop, "sre.logs")
    assert (row["service"], row["instance"], row["level"]) == ("zoo", "zoo-7d9f-0", "error")


async def test_the_log_is_the_default_containers_and_not_a_sidecars():
    shop = Shop()
    for pod in shop.pods("pay"):
        pod["spec"]["containers"].insert(0, {"name": "shipper", "image": "shipper"})
        pod["metadata"]["annotations"] = {"kubectl.kubernetes.io/default-container": "pay"}
    async with shop.read() as read:
        await read("sre.logs", service="pay")
        images = (await read("sre.workloads", service="pay")).column("image")
    assert sum("container=pay" in call.path for call in read.stand_in.calls) == 2
    assert set(images) == {"registry.example/pay:1.0"}


@pytest.mark.parametrize(
    ("fault", "table", "cells"),
    [
        ("target_port", "services", {"name": "cart", "ports": "7070/TCP → targetPort 7071"}),
        ("ingress_port", "routes", {"kind": "ingress", "host": "shop.example", "backend": "web:80"}),
        ("gateway_backend", "routes", {"kind": "httproute", "backend": "website:8080"}),
        ("claim_too_large", "claims", {"phase": "Pending", "size": "5Gi"}),
        ("claim_too_large", "volumes", {"phase": "Available", "size": "1Gi"}),
        ("autoscaler_at_its_maximum", "hpas", {"max": 2, "problems": "ScalingLimited=True TooManyReplicas"}),
        ("failed_job", "jobs", {"status": "Failed=True BackoffLimitExceeded"}),
        ("ingress_policy", "networkpolicies", {"name": "only-pay"}),
        ("argo_sync_fails", "gitops", {"problems": "Sync failed: field is immutable"}),
        ("argo_rollout_aborted", "gitops", {"kind": "rollout", "status": "Degraded"}),
        ("taint_on_the_only_node_that_is_selected", "nodes", {"taints": "pci=yes:NoSchedule"}),
    ],
)
async def test_each_kind_is_a_table(fault, table, cells):
    FAULTS[fault][0](shop := Shop())
    assert len((await rows_of(shop, table)).where(**cells)) == 1
