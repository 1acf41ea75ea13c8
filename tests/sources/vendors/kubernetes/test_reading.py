import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import yaml
from aiohttp import web

from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.stack import serve_vendors
from sre_bot.demo.vendors.kubernetes import TOKEN
from sre_bot.demo.vendors.kubernetes_objects import objects
from sre_bot.demo.vendors.strict_api import stamp
from sre_bot.demo.world import LogLine, Revision, Workload, World
from sre_bot.domain.base import UserError
from sre_bot.sources.table import Denied, Rejected
from tests.sources.scanning import reading, reading_world

NOW = datetime(2027, 3, 4, 12, 0, tzinfo=UTC)
OOM = load_scenario("oom", NOW).world


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


def world_of(*revisions, **options):
    revisions = list(revisions) or [Revision(ago(50), "api:1")]
    return World(NOW, workloads=[Workload("api", "shop", revisions, **options)])


def of_kind(world, kind):
    return [item for item in objects(world) if item["kind"] == kind]


def listing(resource, items):
    body = {"metadata": {}, "items": items}
    return lambda request: web.json_response(body) if request.path.endswith(resource) else None


async def test_a_crash_loop_gives_the_reason_the_limit_and_the_command():
    async with reading_world("kubernetes", OOM) as read:
        (pod,) = await read("sre.workloads", service="memhog")
        (container,) = (await read("pods")).where(container="memhog")
        (change,) = await read("sre.changes", service="memhog")
    assert (pod["status"], pod["reason"], pod["restarts"]) == ("unhealthy", "OOMKilled", 7)
    assert (pod["owner"], pod["limits"], pod["since"]) == (
        "deployment/memhog",
        "cpu=200m memory=64Mi",
        ago(17),
    )
    assert "--vm-bytes 256M" in pod["command"]
    assert (container["reason"], container["last_exit_code"]) == ("CrashLoopBackOff", 137)
    assert change["detail"].startswith("command: stress --vm 1 --vm-bytes 32M")


async def test_a_bad_tag_shows_in_the_rollout_the_pods_and_the_events():
    async with reading_world("kubernetes", load_scenario("bad-image", NOW).world) as read:
        (change,) = await read("sre.changes", service="checkout")
        pods = await read("sre.workloads", service="checkout")
        events = (await read("events")).where(type="Warning")
        logs = await read("sre.logs", service="checkout")
    assert (change["time"], change["previous_ref"], change["ref"]) == (ago(15), "4.7.0", "4.7.1-rc")
    assert change["previous_version"] == "4.7.0"
    assert pods.column("reason") == ["ImagePullBackOff"] * 3
    assert "4.7.1-rc" in events[0]["message"]
    assert (logs, logs.cut) == ([], None)


async def test_no_table_holds_an_environment_value():
    first = Revision(ago(50), "api:1", env={"MODE": "value-one", "OLD": "value-two"})
    world = world_of(first, replace(first, time=ago(5), env={"MODE": "value-three", "NEW": "value-four"}))
    async with reading_world("kubernetes", world) as read:
        names = [table.name for table in read.source.tables if table.name != "logs"]
        everything = {
            name: await read(name) for name in names + [f"sre.{t.name}" for t in read.source.signals]
        }
    assert everything["rollouts"][-1]["detail"] == "env MODE changed; env NEW added; env OLD removed"
    assert "value-" in json.dumps(list(objects(world)))
    assert "value-" not in repr(everything)


async def test_other_namespaces_are_refused_without_a_call():
    async with reading_world("kubernetes", OOM) as read:
        with pytest.raises(Denied, match="not in SRE_KUBERNETES_NAMESPACES"):
            await read("pods", namespace="kube-system")
        assert read.stand_in.calls == []
        mixed = await read("pods", namespace=["shop", "kube-system"])
    assert set(mixed.column("namespace")) == {"shop"}
    assert "kube-system" in mixed.cut


@pytest.mark.parametrize("names", [",", "Shop", "shop;payments", "^team.+$"])
async def test_what_cannot_be_a_namespace_is_refused(names):
    with pytest.raises(UserError, match="names or patterns"):
        async with reading("kubernetes", {"SRE_KUBERNETES_NAMESPACES": names}):
            pass


@pytest.mark.parametrize(
    ("names", "found", "calls"),
    [("*", 9, 2), ("team*", 8, 2), ("team[12], staging", 3, 4)],
)
async def test_patterns_choose_namespaces_and_many_are_listed_at_once(names, found, calls):
    async with reading_world("kubernetes", spread_out(), SRE_KUBERNETES_NAMESPACES=names) as read:
        assert (len(await read("pods")), len(read.stand_in.calls)) == (found, calls)


async def test_a_pattern_needs_no_right_to_list_pods_everywhere():
    async with reading_world("kubernetes", spread_out(), SRE_KUBERNETES_NAMESPACES="*") as read:
        read.stand_in.intercept = lambda request: (
            web.Response(status=403) if request.path == "/api/v1/pods" else None
        )
        rows = await read("pods")
    assert (len(rows), rows.cut) == (9, None)


async def test_long_lists_are_paged():
    async with reading_world("kubernetes", world_of(replicas=1001)) as read:
        assert len(set((await read("pods")).column("name"))) == 1001
    assert len(read.stand_in.calls) == 2


def spread_out():
    """Ten namespaces with a service each. `app3` has pods only in staging."""
    revisions = [Revision(ago(50), "app:1"), Revision(ago(5), "app:2")]
    workloads = [Workload(f"app{n}", f"team{n}", revisions, replicas=int(n != 3)) for n in range(9)]
    return World(NOW, workloads=[*workloads, Workload("app3", "staging", revisions, replicas=1)])


def lists_read(read):
    paths = [call.path.partition("?")[0].split("/")[-2:] for call in read.stand_in.calls]
    read.stand_in.calls.clear()
    return sorted(
        f"{namespace}/{name}" for namespace, name in paths if name in ("replicasets", "statefulsets")
    )


async def test_among_many_namespaces_history_is_listed_only_where_the_pods_are():
    world = spread_out()
    world.workloads.pop()
    async with reading_world("kubernetes", world) as read:
        rows = await read("sre.changes", service=["app1", "app2"])
        assert lists_read(read) == [
            f"team{n}/{name}" for n in "12" for name in ("replicasets", "statefulsets")
        ]
    assert sorted(zip(rows.column("service"), rows.column("ref"), strict=True)) == [
        ("app1", "2"),
        ("app2", "2"),
    ]


async def test_a_service_without_pods_is_sought_everywhere_once():
    async with reading_world("kubernetes", spread_out()) as read:
        first = await read("sre.changes", service=["app3", "managed-db"])
        assert len(set(lists_read(read))) == 10 + 2
        assert await read("sre.changes", service=["app3", "managed-db"]) == first
        assert lists_read(read) == [
            f"{space}/{name}" for space in ("staging", "team3") for name in ("replicasets", "statefulsets")
        ]
    assert len(first) == 2


async def test_a_rollback_is_dated_by_when_it_happened():
    world = world_of(Revision(ago(900), "api:1"), Revision(ago(40), "api:2"))
    old, new = of_kind(world, "ReplicaSet")
    old["metadata"]["annotations"] = {
        "deployment.kubernetes.io/revision": "3",
        "deployment.kubernetes.io/revision-history": "1",
    }
    old["metadata"]["managedFields"] = [{"time": stamp(ago(1))}]
    new["metadata"]["managedFields"] = [{"time": stamp(ago(10))}]
    async with reading_world("kubernetes", world) as read:
        read.stand_in.intercept = listing("replicasets", [old, new])
        rows = await read("sre.changes")
    assert [(row["time"], row["previous_ref"], row["ref"]) for row in rows] == [
        (ago(40), "1", "2"),
        (ago(10), "2", "1"),
    ]
    assert rows[1]["title"] == "Rollback of deployment/api, revision 3"


def crashed(minutes):
    ended = {"reason": "OOMKilled", "exitCode": 137, "finishedAt": stamp(ago(minutes))}
    return {
        "containerStatuses": [{"name": "api", "state": {"running": {}}, "lastState": {"terminated": ended}}]
    }


@pytest.mark.parametrize(
    ("status", "reason"),
    [
        ({}, None),
        (crashed(3), "OOMKilled"),
        (crashed(600), None),
        ({"phase": "Failed", "reason": "Evicted"}, "Evicted"),
        ({"phase": "Succeeded", "conditions": [{"type": "Ready", "status": "False"}]}, None),
        ({"conditions": [{"type": "Ready", "status": "False"}]}, "NotReady"),
        (
            {"conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}]},
            "Unschedulable",
        ),
    ],
)
async def test_why_a_pod_is_unhealthy(status, reason):
    (pod,) = of_kind(world := world_of(replicas=1), "Pod")
    async with reading_world("kubernetes", world) as read:
        read.stand_in.intercept = listing("pods", [pod | {"status": pod["status"] | status}])
        (row,) = await read("sre.workloads")
    assert (row["status"], row.get("reason")) == ("unhealthy" if reason else "healthy", reason)


async def test_pods_that_a_quota_keeps_from_existing_are_reported():
    (replica_set,) = of_kind(world := world_of(replicas=0), "ReplicaSet")
    failure = {"type": "ReplicaFailure", "status": "True", "reason": "FailedCreate", "message": "over quota"}
    replica_set["status"]["conditions"] = [failure]
    async with reading_world("kubernetes", world) as read:
        read.stand_in.intercept = listing("replicasets", [replica_set])
        (row,) = await read("sre.workloads", service="api")
    assert (row["reason"], row["message"]) == ("FailedCreate", "over quota")


async def test_a_crashing_pods_last_run_is_read_once():
    async with reading_world("kubernetes", OOM) as read:
        (pod,) = await read("sre.workloads", service="memhog")
        lines = await read("logs", pod=pod["name"])
        with pytest.raises(Rejected, match="no pod gone"):
            await read("logs", pod="gone")
    assert lines.column("previous") == [True] * 8


async def test_logs_are_read_within_reason_and_the_rest_is_stated():
    world = world_of(replicas=20)
    world.workloads.append(Workload("zoo", "shop", [Revision(ago(50), "zoo:1")], replicas=1))
    world.logs = [LogLine(ago(30) + timedelta(seconds=n / 10), "zoo", "warn", str(n)) for n in range(5001)]
    async with reading_world("kubernetes", world) as read:
        rows = await read("sre.logs", service=["api", "zoo"])
    assert len(read.stand_in.calls) == 1 + 16
    assert (rows[-1]["level"], rows[-1]["message"]) == ("warn", "WARN 5000")
    assert "last 5,000 lines" in rows.cut
    assert "read 16 of 21 container logs" in rows.cut


def kubeconfig(path, server, user, name="main"):
    config = {
        "clusters": [{"name": name, "cluster": {"server": server}}],
        "users": [{"name": name, "user": user}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
        "current-context": name,
    }
    path.write_text(yaml.safe_dump(config))
    return str(path)


async def test_of_several_kubeconfigs_the_first_names_the_context(tmp_path):
    async with serve_vendors(OOM, ["kubernetes"]) as stack:
        server = stack.stand_ins["kubernetes"].url
        first = kubeconfig(tmp_path / "a", server, {"token": TOKEN})
        second = kubeconfig(tmp_path / "b", server, {"token": "wrong"}, "other")
        variables = {"SRE_KUBERNETES_NAMESPACES": "shop", "KUBECONFIG": f"{first}:{second}"}
        async with reading("kubernetes", variables) as read:
            assert await read.source.check() == "connected: 5 pods in shop"
        async with reading("kubernetes", variables | {"SRE_KUBERNETES_CONTEXT": "other"}) as read:
            with pytest.raises(Denied, match="the user in"):
                await read.source.check()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "user", [{"tokenFile": "token"}, {"exec": {"apiVersion": "v1", "command": "./plugin", "args": None}}]
)
async def test_a_kubeconfig_is_read_as_kubectl_reads_it(tmp_path, user, encoding):
    credential = {"apiVersion": "v1", "kind": "ExecCredential", "status": {"token": TOKEN}}
    (tmp_path / "plugin").write_text(f"#!/bin/sh\necho '{json.dumps(credential)}'")
    (tmp_path / "plugin").chmod(0o700)
    (tmp_path / "token").write_text(f"{TOKEN}\n")
    (tmp_path / "empty").touch()
    async with serve_vendors(OOM, ["kubernetes"]) as stack:
        kubeconfig(config := tmp_path / "config", stack.stand_ins["kubernetes"].url, user)
        config.write_text(config.read_text(), encoding)
        variables = {"SRE_KUBERNETES_NAMESPACES": "shop", "KUBECONFIG": f"{tmp_path}/empty:{config}"}
        async with reading("kubernetes", variables) as read:
            assert await read.source.check() == "connected: 5 pods in shop"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "no such file"),
        ("contexts: [{name: a}, {name: b}]", "set SRE_KUBERNETES_CONTEXT to one of a, b"),
        ("hunter2", "not a kubeconfig"),
        ("users: [token: hunter2: {", "not valid YAML"),
        ("{current-context: a, contexts: [{name: a, token: hunter2}]}", "check KUBECONFIG"),
    ],
)
async def test_a_broken_kubeconfig_is_explained_and_not_quoted(tmp_path, text, message):
    if text:
        (tmp_path / "config").write_text(text)
    variables = {"SRE_KUBERNETES_NAMESPACES": "shop", "KUBECONFIG": str(tmp_path / "config")}
    async with reading("kubernetes", variables) as read:
        with pytest.raises(Denied, match=message) as caught:
            await read.source.check()
    assert "hunter2" not in str(caught.value)
