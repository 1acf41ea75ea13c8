"""Faults as the real controller manager, scheduler and Helm report them. The tests play the kubelet."""

import asyncio
import json
import subprocess
import time
from datetime import timedelta

import pytest
import yaml

from sre_bot.domain.base import utc_now
from tests.real.servers import ROOT, program, running, start_kubernetes
from tests.sources.scanning import reading

pytestmark = pytest.mark.real

RELEASED_RULES = {
    "": ["pods", "events"],
    "apps": ["deployments", "statefulsets", "daemonsets", "replicasets", "controllerrevisions"],
}


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    with start_kubernetes(folder := tmp_path_factory.mktemp("controllers"), service_accounts=True) as cluster:
        config = cluster.kubeconfig("admin", {"token": cluster.admin_token})
        common = [f"--kubeconfig={config}", "--leader-elect=false", "--secure-port=0"]
        grace = [
            "--node-monitor-grace-period=1h",
            "--node-startup-grace-period=2s",
            "--node-monitor-period=1s",
        ]

        def has_started():
            return not cluster.kubectl("get", "serviceaccount", "default", check=False).returncode

        with (
            running([program("kube-scheduler"), *common], folder, lambda: True),
            running([program("kube-controller-manager"), *common, *grace], folder, has_started),
        ):
            room = {"cpu": "8", "memory": "16Gi", "pods": "110"}
            status = {
                "allocatable": room,
                "capacity": room,
                "conditions": [{"type": "Ready", "status": "True"}],
            }
            apply(
                cluster,
                "default",
                {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "one"}, "status": status},
            )
            cluster.kubectl("apply", "-f", ROOT / "k8s/rbac.yaml")
            cluster.kubectl(
                "create",
                "clusterrolebinding",
                "all",
                "--clusterrole=sre-bot-workloads",
                "--serviceaccount=sre-bot:sre-bot",
            )
            yield cluster


def apply(cluster, namespace, *items):
    cluster.kubectl("create", "namespace", namespace, check=False)
    cluster.kubectl(
        "apply", "-n", namespace, "-f", "-", stdin=yaml.safe_dump_all(json.loads(json.dumps(items)))
    )


def item(version, kind, name, **parts):
    return {"apiVersion": version, "kind": kind, "metadata": {"name": name}, **parts}


def deployment(name="api", cpu="10m", **pod):
    container = {
        "name": name,
        "image": "api:1",
        "ports": [{"containerPort": 80}],
        "resources": {"requests": {"cpu": cpu}},
    }
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container], **pod}}
    return item(
        "apps/v1", "Deployment", name, spec={"selector": {"matchLabels": {"app": name}}, "template": template}
    )


def service(**spec):
    return item("v1", "Service", "api", spec={"selector": {"app": "api"}, "ports": [{"port": 80}], **spec})


def start_pods(cluster, namespace):
    for pod in json.loads(cluster.kubectl("get", "pods", "-n", namespace, "-o", "json").stdout)["items"]:
        if pod["spec"].get("nodeName") and pod["status"]["phase"] == "Pending":
            state = {"ready": True, "imageID": "", "restartCount": 0, "state": {"running": {}}}
            statuses = [
                {"name": one["name"], "image": one["image"], **state} for one in pod["spec"]["containers"]
            ]
            status = {
                "phase": "Running",
                "containerStatuses": statuses,
                "conditions": [{"type": "Ready", "status": "True"}],
            }
            patch = (
                "patch",
                "pod",
                pod["metadata"]["name"],
                "--subresource=status",
                "-p",
                json.dumps({"status": status}),
            )
            cluster.kubectl(*patch, "-n", namespace, check=False)


async def eventually(cluster, namespaces, table, is_there, account="sre-bot"):
    """Reads as the bot's account, ten minutes on, so that nothing is still starting."""
    token = cluster.kubectl("create", "token", account, "-n", "sre-bot").stdout.strip()
    variables = {
        "SRE_KUBERNETES_NAMESPACES": namespaces,
        "KUBECONFIG": str(cluster.kubeconfig("bot", {"token": token})),
    }
    deadline = time.monotonic() + 60
    async with reading("kubernetes", variables, now=utc_now() + timedelta(minutes=10)) as read:
        while True:
            start_pods(cluster, namespaces.rstrip("*"))
            if is_there(rows := await read(table)):
                return rows
            assert time.monotonic() < deadline, "\n".join(map(str, rows))
            await asyncio.sleep(0.3)


def says(words):
    return lambda rows: len(rows) == 1 and words in f"{rows[0]['summary']} {rows[0]['quote']}"


CLAIM = {
    "accessModes": ["ReadWriteOnce"],
    "resources": {"requests": {"storage": "1Gi"}},
    "storageClassName": "fast",
}
AUTOSCALER = {
    "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "api"},
    "maxReplicas": 3,
}
LATE_JOB = {
    "activeDeadlineSeconds": 1,
    "template": {
        "spec": {
            "containers": [{"name": "a", "image": "a"}],
            "restartPolicy": "Never",
            "nodeSelector": {"no": "node"},
        }
    },
}
FAULTS = {
    "cpu": ("scheduling", "insufficient cpu on the nodes for `cpu=64`", [deployment(cpu="64")]),
    "selector": ("scheduling", "node selector `disk=ssd`", [deployment(nodeSelector={"disk": "ssd"})]),
    "scheduler": ("scheduling", "scheduler `other`", [deployment(schedulerName="other")]),
    "account": ("service_account", "`gone` does not exist", [deployment(serviceAccountName="gone")]),
    "priority": ("admission", "priority class `top`", [deployment(priorityClassName="top")]),
    "quota": (
        "namespace_quota",
        "exceeded quota: team",
        [item("v1", "ResourceQuota", "team", spec={"hard": {"pods": "0"}}), deployment()],
    ),
    "limits": (
        "admission",
        "LimitRange",
        [
            item("v1", "LimitRange", "small", spec={"limits": [{"type": "Container", "min": {"cpu": "1"}}]}),
            deployment(),
        ],
    ),
    "claim": (
        "volume",
        "there is no storage class `fast`",
        [
            item("v1", "PersistentVolumeClaim", "data", spec=CLAIM),
            deployment(volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]),
        ],
    ),
    "provisioner": (
        "volume",
        "has not made a volume",
        [
            item(
                "storage.k8s.io/v1",
                "StorageClass",
                "late",
                provisioner="a.example",
                volumeBindingMode="WaitForFirstConsumer",
            ),
            item("v1", "PersistentVolumeClaim", "data", spec=CLAIM | {"storageClassName": "late"}),
            deployment(volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]),
        ],
    ),
    "labels": ("service_routing", "matches no pod", [deployment(), service(selector={"app": "apy"})]),
    "port": (
        "service_routing",
        "target port web",
        [deployment(), service(ports=[{"port": 80, "targetPort": "web"}])],
    ),
    "job": ("failed_job", "DeadlineExceeded", [item("batch/v1", "Job", "api", spec=LATE_JOB)]),
    "metrics": (
        "autoscaler",
        "has no metrics",
        [deployment(), service(), item("autoscaling/v2", "HorizontalPodAutoscaler", "api", spec=AUTOSCALER)],
    ),
}


@pytest.mark.parametrize("name", FAULTS)
async def test_a_fault_is_found_in_the_controllers_own_words(live, name):
    fault, words, items = FAULTS[name]
    apply(live, name, *items)
    rows = await eventually(live, name, "sre.problems", says(words))
    assert (rows[0]["service"], rows[0]["fault"], rows[0]["context"], rows.cut) == (
        "api",
        fault,
        "test",
        None,
    )


async def test_the_first_releases_permissions_still_find_what_they_can(live):
    rules = [
        {"apiGroups": [group], "resources": names, "verbs": ["list"]}
        for group, names in RELEASED_RULES.items()
    ]
    apply(live, "old", item("rbac.authorization.k8s.io/v1", "Role", "old", rules=rules), deployment(cpu="64"))
    live.kubectl("create", "serviceaccount", "old", "-n", "sre-bot")
    live.kubectl("create", "rolebinding", "old", "-n", "old", "--role=old", "--serviceaccount=sre-bot:old")
    rows = await eventually(live, "old", "sre.problems", says("Insufficient cpu"), "old")
    assert "services is forbidden in old" in rows.cut
    assert "applications" not in rows.cut


async def test_scaling_and_an_edit_are_changes(live):
    settings = item("v1", "ConfigMap", "settings", data={"POOL": "20", "MODE": "fast"})
    apply(
        live,
        "edits",
        settings,
        deployment(volumes=[{"name": "conf", "configMap": {"name": "settings"}}]),
        service(),
    )
    await eventually(live, "edits", "deployments", lambda rows: rows[0]["ready"])
    assert await eventually(live, "edits", "sre.changes", lambda rows: True) == []
    await asyncio.sleep(1)
    live.kubectl("patch", "configmap", "settings", "-n", "edits", "-p", '{"data": {"POOL": "2"}}')
    live.kubectl("scale", "deployment", "api", "-n", "edits", "--replicas=0")
    rows = await eventually(live, "edits", "sre.changes", lambda rows: len(rows) == 2)
    assert rows.column("title") == ["Scaled deployment/api from 1 to 0 replicas", "Edited configmap/settings"]
    assert rows[1]["detail"] == "POOL=2"
    await eventually(live, "edits", "sre.problems", says("scaled to 0"))


async def test_helms_releases_of_one_chart_stay_apart_and_an_upgrade_is_a_change(live):
    def helm(*arguments):
        home = {"HOME": str(live.folder), "KUBECONFIG": str(live.folder / "admin.kubeconfig")}
        subprocess.run(
            [program("helm"), *arguments], cwd=live.folder, env=home, check=True, capture_output=True
        )

    helm("create", "webapp")
    for release in ("orders", "users"):
        helm("install", release, "./webapp", "-n", "charts", "--create-namespace")
    await eventually(live, "charts*", "deployments", lambda rows: rows.column("ready") == [1, 1])
    helm("upgrade", "orders", "./webapp", "-n", "charts", "--set", "image.tag=sha-860c190")
    await eventually(live, "charts*", "sre.problems", lambda rows: not rows)
    services = await eventually(live, "charts*", "sre.services", bool)
    (change,) = await eventually(live, "charts*", "sre.changes", bool)
    assert sorted(services.column("service")) == ["orders", "users"]
    assert (change["service"], change["ref"], change["revision"]) == ("orders", "860c190", 2)
    assert "Helm release orders" in change["detail"]


async def test_a_node_whose_kubelet_is_silent_is_blamed_for_its_pods(live):
    apply(live, "silent", item("v1", "Node", "two"), deployment(nodeName="two"), service())
    try:
        (row,) = await eventually(live, "silent", "sre.problems", says("kubelet has stopped"))
    finally:
        live.kubectl("delete", "node", "two")
    assert (row["service"], row["affected"]) == ("two", ["api"])
