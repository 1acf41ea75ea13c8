"""chart/ and k8s/, installed by real Helm and kubectl into a real API server."""

import json
import os
import subprocess
import tomllib
from base64 import b64decode

import pytest
import yaml

from sre_bot.cli.setup.config_text import config_text
from sre_bot.config.settings import settings_from
from sre_bot.domain.services import Service
from tests.real.servers import ROOT, program

pytestmark = pytest.mark.real

LEAST = {"image": {"repository": "registry.example.com/sre-bot"}, "secrets": {"SLACK_BOT_TOKEN": "xoxb-1"}}
SERVICE_MONITORS = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: servicemonitors.monitoring.coreos.com}
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: {kind: ServiceMonitor, plural: servicemonitors}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
"""


class Namespace:
    """One that holds the bot, and that warns of a pod which breaks the restricted standard."""

    def __init__(self, cluster, name, folder):
        self.cluster, self.name, self.folder = cluster, name, folder

    def helm(self, *arguments):
        config = self.cluster.kubeconfig("helm", {"token": self.cluster.admin_token})
        config.chmod(0o600)
        variables = {"HOME": str(self.folder), "KUBECONFIG": str(config), "PATH": os.environ["PATH"]}
        command = [program("helm"), *arguments, "--namespace", self.name]
        return subprocess.run(command, env=variables, capture_output=True, text=True)

    def try_install(self, *options, **values):
        (self.folder / "values.yaml").write_text(yaml.safe_dump(LEAST | values))
        return self.helm(
            "upgrade", "--install", "sre-bot", ROOT / "chart", "-f", self.folder / "values.yaml", *options
        )

    def install(self, *options, **values):
        done = self.try_install(*options, **values)
        assert (done.returncode, done.stderr) == (0, "")

    def get(self, kind, name="sre-bot"):
        found = self.cluster.kubectl("get", kind, name, "-n", self.name, "-o", "json", "--ignore-not-found")
        return json.loads(found.stdout or "null")

    def may(self, request):
        account = f"--as=system:serviceaccount:{self.name}:sre-bot"
        return self.cluster.kubectl("auth", "can-i", *request.split(), account, check=False).returncode == 0

    def settings(self):
        """What the bot would start with, given its variables and files as a kubelet gives them."""
        pod = self.get("deployment")["spec"]["template"]["spec"]
        [container], variables = pod["containers"], {}
        for source in container["envFrom"]:
            if "secretRef" in source:
                held = self.get("secret", source["secretRef"]["name"])["data"]
                variables |= {name: b64decode(value).decode() for name, value in held.items()}
            else:
                variables |= self.get("configmap", source["configMapRef"]["name"])["data"]
        variables |= {one["name"]: one.get("value", "") for one in container["env"] if "valueFrom" not in one}
        mounts = {mount["name"]: mount["mountPath"] for mount in container["volumeMounts"]}
        for volume in (volume for volume in pod["volumes"] if "configMap" in volume):
            folder = self.folder / mounts[volume["name"]].lstrip("/")
            data = self.get("configmap", volume["configMap"]["name"])["data"]
            for item in volume["configMap"].get("items") or [{"key": key, "path": key} for key in data]:
                (folder / item["path"]).parent.mkdir(parents=True, exist_ok=True)
                (folder / item["path"]).write_text(data[item["key"]])
        return settings_from(variables | {"SRE_CONFIG": f"{self.folder}{variables['SRE_CONFIG']}"})


@pytest.fixture
def home(cluster, tmp_path):
    name = f"bot-{os.urandom(4).hex()}"
    cluster.kubectl("create", "namespace", name)
    cluster.kubectl("label", "namespace", name, "pod-security.kubernetes.io/warn=restricted")
    return Namespace(cluster, name, tmp_path)


def test_the_files_that_init_wrote_reach_the_bot_and_a_change_restarts_it(home, tmp_path):
    text = config_text({"checkout": Service(notes='{{ .Release.Name }} "é" 🔥\nand more')})
    (tmp_path / "sre-bot.yaml").write_text(text)
    (tmp_path / ".env").write_text("# Settings\nSLACK_BOT_TOKEN=xoxb-2\nSRE_HTTP_PORT=9\n")
    home.cluster.kubectl(
        "create", "secret", "generic", "own", "-n", home.name, f"--from-env-file={tmp_path}/.env"
    )

    home.install("--set-file", f"config={tmp_path}/sre-bot.yaml", secrets={}, existingSecret="own")

    settings, before = home.settings(), home.get("deployment")["spec"]
    assert settings.config_file.read_text() == text
    assert (settings.slack_bot_token, settings.http_port) == ("xoxb-2", 8080)
    assert (before["replicas"], before["strategy"]["type"], home.get("service")) == (1, "Recreate", None)

    config = {"budgets": {"daily_tokens": 30_000_000}, "playbooks": ["own.yaml"]}
    files, env = {"own.yaml": "playbooks: []\n"}, {"SRE_ALERT_CHANNELS": "#a, #b"}
    home.install(config=config, files=files, env=env)

    settings = home.settings()
    assert (settings.config.budgets.daily_tokens, settings.alert_channels) == (30_000_000, ("#a", "#b"))
    assert settings.resolve(settings.config.playbooks[0]).read_text() == files["own.yaml"]
    assert home.get("deployment")["spec"]["template"]["metadata"] != before["template"]["metadata"]

    assert home.helm("uninstall", "sre-bot").returncode == 0
    assert home.get("deployment") is None
    assert "deletionTimestamp" not in home.get("pvc")["metadata"]


def test_one_list_of_namespaces_makes_the_setting_and_the_access(home):
    home.install()
    assert "SRE_KUBERNETES_NAMESPACES" not in home.settings().environment
    assert not home.may("list nodes")

    home.install("--set", "namespaces={},image.pullSecrets={}")
    pod = home.get("deployment")["spec"]["template"]["spec"]
    assert (pod["automountServiceAccountToken"], pod.get("imagePullSecrets")) == (False, None)
    assert not any(map(home.may, ["list nodes", f"list pods -n {home.name}"]))

    home.install(namespaces=["default", "kube-public"])
    assert home.settings().environment["SRE_KUBERNETES_NAMESPACES"] == "default,kube-public"
    assert all(map(home.may, ["list pods -n default", "list configmaps -n kube-public", "list nodes"]))
    assert not any(map(home.may, ["list pods -n kube-system", "list secrets", "delete pods -n default"]))
    for role in yaml.safe_load_all((ROOT / "k8s/rbac.yaml").read_text()):
        if role["kind"] == "ClusterRole":
            assert (
                home.get("clusterrole", f"{home.name}-{role['metadata']['name']}")["rules"] == role["rules"]
            )

    home.install(namespaces=["default"], readConfigMaps=False)
    assert not any(map(home.may, ["list pods -n kube-public", "list configmaps -n default"]))

    home.install(namespaces=["*"])
    assert (home.may("list pods -A"), home.may("list secrets -A")) == (True, False)


def test_folders_and_secret_files_are_mounted(home):
    files = {"runbooks/db.md": "# One\n", "runbooks/pay ments/db.md": "# Two\n", "123": "three"}
    volume = {"name": "keys", "secret": {"secretName": "keys", "defaultMode": 0o440}}
    mount = {"name": "keys", "mountPath": "/etc/sre-bot/keys", "readOnly": True}

    home.install(files=files, extraVolumes=[volume], extraVolumeMounts=[mount])

    folder, pod = home.settings().config_file.parent, home.get("deployment")["spec"]["template"]["spec"]
    assert {name: (folder / name).read_text() for name in files} == files
    assert volume in pod["volumes"] and mount in pod["containers"][0]["volumeMounts"]


def emptied(values):
    """For each key at each depth, values in which it alone is left empty."""
    for key, inner in values.items():
        yield {key: None}
        if isinstance(inner, dict):
            yield from ({key: each} for each in emptied(inner))


def test_any_value_may_be_left_empty_or_is_asked_for(home):
    refusals = set()
    for values in emptied(yaml.safe_load((ROOT / "chart/values.yaml").read_text())):
        for key, always in (LEAST | {"serviceMonitor": {"enabled": True}}).items():
            if (own := values.get(key, {})) is not None:
                values[key] = always | own
        (home.folder / "values.yaml").write_text(yaml.safe_dump(values))
        done = home.helm("template", ROOT / "chart", "-f", home.folder / "values.yaml")
        if done.returncode:
            refusals.add(done.stderr.splitlines()[0].partition("): ")[2])
        assert "<nil>" not in done.stdout
    assert refusals == {
        "set image.repository to where you pushed the image",
        "give the Slack tokens in exactly one of existingSecret and secrets",
        "SQLite needs persistence.size, such as 5Gi",
    }


@pytest.mark.parametrize(
    ("repository", "tag", "image"),
    [
        ("r:5000/x", "v2", "r:5000/x:v2"),
        ("r:5000/x:v2", "", "r:5000/x:v2"),
        ("r/x@sha256:abc", "", "r/x@sha256:abc"),
        ("r/x", "sha256:abc", "r/x@sha256:abc"),
        ("r/x", "@sha256:abc", "r/x@sha256:abc"),
        ("r/x", "v2@sha256:abc", "r/x:v2@sha256:abc"),
    ],
)
def test_the_image_may_be_named_by_tag_or_digest(home, repository, tag, image):
    home.install(image={"repository": repository, "tag": tag})
    assert home.get("deployment")["spec"]["template"]["spec"]["containers"][0]["image"] == image


@pytest.mark.parametrize(("replicas", "surge"), [(9, 1), (10, 0)])
def test_a_rollout_stays_within_slacks_ten_sockets(home, replicas, surge):
    home.install(replicas=replicas, postgres=True, secrets={}, existingSecret="own")
    assert home.get("deployment")["spec"]["strategy"]["rollingUpdate"]["maxSurge"] == surge


def test_an_upgrade_to_replicas_on_postgresql_with_a_service_monitor(home):
    home.cluster.kubectl("apply", "-f", "-", stdin=SERVICE_MONITORS)
    home.cluster.kubectl("wait", "--for=condition=established", "crd/servicemonitors.monitoring.coreos.com")
    secrets = {"SRE_DATABASE_URL": "postgresql://bot:p%40ss@db/bot"}
    monitor = {"enabled": True, "labels": {"release": "prometheus"}}
    home.install()

    home.install(replicas=3, postgres=True, secrets=secrets, serviceMonitor=monitor, nodeSelector={"a": "b"})

    spec, service, monitor = home.get("deployment")["spec"], home.get("service"), home.get("servicemonitor")
    pod = spec["template"]
    assert (spec["replicas"], spec["strategy"]["type"]) == (3, "RollingUpdate")
    assert home.settings().database_url == secrets["SRE_DATABASE_URL"]
    assert "persistentVolumeClaim" not in json.dumps(pod)
    assert home.get("pdb")["spec"]["selector"] == spec["selector"]
    assert service["spec"]["selector"].items() <= pod["metadata"]["labels"].items()
    assert monitor["spec"]["selector"]["matchLabels"].items() <= service["metadata"]["labels"].items()
    assert monitor["spec"]["endpoints"][0]["port"] == service["spec"]["ports"][0]["name"]
    assert monitor["metadata"]["labels"]["release"] == "prometheus"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"image": {}}, "set image.repository"),
        ({"secrets": {}}, "exactly one of existingSecret and secrets"),
        ({"replicas": 2}, "replicas cannot share SQLite"),
        ({"postgres": True}, "needs secrets.SRE_DATABASE_URL"),
        ({"namespaces": ["team-*"]}, "cannot grant the pattern team-*"),
        ({"env": {"SRE_KUBERNETES_NAMESPACES": "a"}}, "the chart sets it"),
        ({"namespaces": ["shop,payments"]}, '"shop,payments" is not the name of a namespace'),
        ({"namespaces": ["shop", " payments"]}, '" payments" is not the name of a namespace'),
        ({"image": {"repository": "r/x:v1", "tag": "v2"}}, "leave image.tag out"),
        ({"replicas": 11, "postgres": True}, "at most 10"),
        *(({"files": {name: ""}}, "must be a file's path") for name in ("/a", "../a", "a/../b", "a/", ".")),
        ({"extraVolumes": [{"name": "config"}]}, "choose another name"),
        ({"replicaCount": 2}, "replicaCount"),
    ],
)
def test_values_that_cannot_work_are_refused(home, values, message):
    done = home.try_install(**values)
    assert done.returncode and message in done.stderr


def test_the_chart_names_the_image_of_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert yaml.safe_load((ROOT / "chart/Chart.yaml").read_text())["appVersion"] == version


def test_the_plain_manifests_give_the_bot_its_sre_bot_yaml(cluster, tmp_path):
    cluster.kubectl("apply", "-k", ROOT / "k8s")
    cluster.kubectl("apply", "-f", ROOT / "k8s/secret.example.yaml")

    settings = Namespace(cluster, "sre-bot", tmp_path).settings()

    assert settings.config_file.read_text() == (ROOT / "k8s/sre-bot.yaml").read_text()
