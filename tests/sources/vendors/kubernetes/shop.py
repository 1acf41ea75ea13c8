"""A small cluster that is well, with the oddities that real ones have, and ways to change it."""

from contextlib import asynccontextmanager
from copy import deepcopy
from datetime import UTC, datetime, timedelta

from sre_bot.demo.stand_in import serve
from sre_bot.demo.vendors.kubernetes import serving
from sre_bot.demo.vendors.strict_api import stamp
from sre_bot.demo.world import World
from tests.sources.scanning import reading

NOW = datetime(2027, 3, 4, 12, 0, tzinfo=UTC)
LONG_AGO = 5000


def ago(minutes):
    return stamp(NOW - timedelta(minutes=minutes))


def condition(kind, status, minutes=10, reason="", message=""):
    return {
        "type": kind,
        "status": str(status),
        "lastTransitionTime": ago(minutes),
        "reason": reason,
        "message": message,
    }


def exited(code, minutes=1, reason="Error", ran=0.2):
    times = {"startedAt": ago(minutes + ran), "finishedAt": ago(minutes)}
    return {"terminated": {"exitCode": code, "reason": reason, **times}}


def owned_by(kind, name):
    return [{"kind": kind, "name": name, "controller": True}]


class Shop:
    """web calls cart and pay; cart calls db; pay calls a bank."""

    def __init__(self):
        self.items, self.logs = [], []
        for name in ("node-a", "node-b", "node-c"):
            self.add("Node", name, None, spec={}, status={"conditions": [condition("Ready", True, LONG_AGO)]})
        self.deploy("web", 8080, CART_ADDR="cart:7070", PAY_URL="http://pay.shop.svc.cluster.local:5005/v1")
        self.deploy("cart", 7070, DB_HOST="db", DB_PORT="5432")
        self.deploy("pay", 5005, BANK_URL="https://key:hunter2@api.bank.example/charge")
        self.deploy("db", 5432, "postgres:17", replicas=1)

    def add(self, kind, name, namespace="shop", minutes=LONG_AGO, metadata=(), **parts):
        metadata = {"name": name, "creationTimestamp": ago(minutes), **dict(metadata)}
        self.items.append(
            {"kind": kind, "metadata": metadata | ({"namespace": namespace} if namespace else {}), **parts}
        )
        return self.items[-1]

    def get(self, kind, name):
        return next(one for one in self.items if (one["kind"], one["metadata"]["name"]) == (kind, name))

    def remove(self, *items):
        self.items = [one for one in self.items if not any(one is item for item in items)]

    def deploy(self, name, port, image=None, replicas=2, labels=None, namespace="shop", **env):
        labels = labels or {"app": name}
        container = {
            "name": name,
            "image": image or f"registry.example/{name}:1.0",
            "ports": [{"name": "main", "containerPort": port}],
            "env": [{"name": key, "value": value} for key, value in env.items()],
            "resources": {"limits": {"memory": "256Mi"}, "requests": {"cpu": "500m"}},
            "readinessProbe": {"httpGet": {"path": "/ready", "port": port}},
        }
        template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
        spec = {"replicas": replicas, "template": template}
        self.add("Deployment", name, namespace, spec=deepcopy(spec), status={"readyReplicas": replicas})
        hashed = labels | {"pod-template-hash": "7d9f"}
        notes = {"deployment.kubernetes.io/revision": "1"}
        metadata = {"labels": hashed, "annotations": notes, "ownerReferences": owned_by("Deployment", name)}
        self.add("ReplicaSet", f"{name}-7d9f", namespace, metadata=metadata, spec=deepcopy(spec), status={})
        for index in range(replicas):
            running = {"name": name, "ready": True, "state": {"running": {"startedAt": ago(LONG_AGO)}}}
            self.add(
                "Pod",
                f"{name}-7d9f-{index}",
                namespace,
                metadata={"labels": dict(hashed), "ownerReferences": owned_by("ReplicaSet", f"{name}-7d9f")},
                spec=deepcopy(template["spec"]) | {"nodeName": f"node-{'abc'[index % 3]}"},
                status={
                    "phase": "Running",
                    "conditions": [condition("Ready", True, LONG_AGO)],
                    "containerStatuses": [running],
                },
            )
        ports = [{"port": port, "targetPort": port, "protocol": "TCP"}]
        self.add("Service", name, namespace, spec={"selector": dict(labels), "ports": ports})

    def pods(self, name):
        return [
            one
            for one in self.items
            if one["kind"] == "Pod" and one["metadata"]["name"].startswith(f"{name}-7d9f")
        ]

    def event(self, item, reason, message, minutes=1, count=5, kind="Warning", first=10):
        about = {"kind": item["kind"], "name": item["metadata"]["name"]}
        times = {"firstTimestamp": ago(max(first, minutes)), "lastTimestamp": ago(minutes)}
        fields = {"involvedObject": about, "type": kind, "reason": reason, "message": message, "count": count}
        self.add(
            "Event", f"event-{len(self.items)}", item["metadata"].get("namespace", "shop"), **fields, **times
        )

    def edited(self, item, minutes, manager="kubectl-edit", **fields):
        entry = {
            "manager": manager,
            "time": ago(minutes),
            "fieldsV1": {f"f:{part}": {f"f:{name}": {} for name in names} for part, names in fields.items()},
        }
        item["metadata"].setdefault("managedFields", []).append(entry)

    def set_spec(self, name, **fields):
        for pod in self.pods(name):
            pod["spec"] |= fields

    def set_container(self, name, **fields):
        for pod in self.pods(name):
            pod["spec"]["containers"][0] |= fields

    def set_env(self, name, **env):
        self.set_container(name, env=[{"name": key, "value": value} for key, value in env.items()])

    def fail(self, name, state, last=None, restarts=0, event=None):
        """Its containers are in this state, and not ready."""
        for pod in self.pods(name):
            pod["status"]["conditions"] = [condition("Ready", False)]
            pod["status"]["containerStatuses"][0] |= {
                "ready": False,
                "state": state,
                "lastState": last or {},
                "restartCount": restarts,
            }
            if event:
                self.event(pod, *event)

    def wait(self, name, reason, message="", **more):
        self.fail(name, {"waiting": {"reason": reason, "message": message}}, **more)

    def crash(self, name, code=1, reason="Error", **more):
        self.wait(name, "CrashLoopBackOff", last=exited(code, reason=reason), restarts=6, **more)

    def unschedule(self, name, message=None):
        for pod in self.pods(name):
            del pod["spec"]["nodeName"]
            conditions = [condition("PodScheduled", False, 10, "Unschedulable", message)] if message else []
            pod["status"] = {"phase": "Pending", "conditions": conditions}

    def refuse(self, name, message):
        self.remove(*self.pods(name))
        self.get("Deployment", name)["status"] = {}
        self.event(self.get("ReplicaSet", f"{name}-7d9f"), "FailedCreate", f"Error creating: {message}")

    def scale(self, name, replicas, minutes=None):
        before = len(self.pods(name))
        self.remove(*self.pods(name)[replicas:])
        for item in (deployment := self.get("Deployment", name), self.get("ReplicaSet", f"{name}-7d9f")):
            item["spec"]["replicas"] = replicas
        if minutes:
            said = f"Scaled down replica set {name}-7d9f from {before} to {replicas}"
            self.event(deployment, "ScalingReplicaSet", said, minutes, 1, "Normal")

    def served(self):
        return serve(serving(World(NOW, logs=self.logs), self.items))

    @asynccontextmanager
    async def read(self, services=None, **variables):
        async with (
            self.served() as stand_in,
            reading("kubernetes", stand_in.variables | variables, services, NOW) as read,
        ):
            read.stand_in = stand_in
            yield read

    async def problems(self):
        """Those that cannot be meant."""
        async with self.read() as read:
            rows = await read("sre.problems")
        assert rows.cut is None
        return [row for row in rows if row["strength"] >= 0.3]


def roll_out(shop, name, tag, minutes):
    template = {
        "metadata": {"labels": {"app": name}},
        "spec": {"containers": [{"name": name, "image": f"{name}:{tag}"}]},
    }
    metadata = {
        "annotations": {"deployment.kubernetes.io/revision": "2"},
        "ownerReferences": owned_by("Deployment", name),
    }
    shop.add("ReplicaSet", f"{name}-8e0a", minutes=minutes, metadata=metadata, spec={"template": template})
