"""Posts in order, from their layout to how each is filed."""

from pathlib import Path

import pytest
import yaml

from sre_bot.alerts.parse.webhook import read_webhook
from sre_bot.domain.services import Service
from tests.alerts.posting import TEMPLATES, notification
from tests.intake.conftest import store  # noqa: F401
from tests.intake.timeline import Timeline

FOLDER = Path(__file__).with_name("stories")
PROMETHEUS = yaml.safe_load((FOLDER / "prometheus.yaml").read_text())
STORIES = {
    name: posts
    for file in ("senders.yaml", "templates.yaml", "everyday.yaml")
    for name, posts in yaml.safe_load((FOLDER / file).read_text()).items()
}
SERVICES = {name: Service() for name in ("basket", "billing", "catalog", "dispatch", "reviews", "wallet")}


@pytest.fixture
def timeline(store):  # noqa: F811
    return Timeline(store, services=SERVICES)


def member(name, which, status="firing", **more):
    rule = PROMETHEUS["rules"][name]
    subject = rule.get("of", rule["about"])[which]
    labels = {label: value.format(subject) for label, value in rule["labels"].items()}
    labels = {
        **PROMETHEUS["targets"][rule["via"]],
        **labels,
        "alertname": name,
        "severity": "warning",
        **more,
    }
    return {"status": status, "labels": labels, "says": rule["says"].format(subject)}


@pytest.mark.parametrize("name", STORIES)
async def test_each_post_is_filed_as_a_person_would(timeline, name):
    faults = []
    for post in STORIES[name]:
        reason, alert = await timeline.read(post)
        right = post["is"] if isinstance(post["is"], list) else [post["is"]]
        if (
            (reason not in right and not (post["is"] == "ignored" and reason == "nothing_firing"))
            or ("about" in post and alert.service != post["about"])
            or ("titled" in post and post["titled"] not in alert.title)
        ):
            faults.append((alert and (alert.service, alert.title), reason, post))
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("name", PROMETHEUS["rules"])
def test_an_alert_is_about_its_entity_and_not_the_exporter(name):
    members = [member(name, which) | {"startsAt": "2027-01-02T03:00:00Z"} for which in (0, 1)]

    assert [alert.service for alert in read_webhook({"alerts": members})] == PROMETHEUS["rules"][name][
        "about"
    ]


@pytest.mark.parametrize("template", TEMPLATES)
async def test_a_fault_that_joins_a_group_is_looked_at_once_and_all_recover(timeline, template):
    faults = []
    for name, rule in PROMETHEUS["rules"].items():
        timeline.wait("3h")
        first, second = member(name, 0), member(name, 1)
        ended = [member(name, which, "resolved") for which in (0, 1)]
        groups = ([first], [first, second], [first, second], [ended[0], second], [ended[1]])
        filed = [await timeline.read(notification(template, group)) for group in groups]
        reasons = [reason for reason, _ in filed]
        named = [alert.service for _, alert in filed[:2]] == rule["about"] or not TEMPLATES[template][1]
        quiet = {"repeat", "sibling", "recovered"}
        if not (
            named
            and reasons[0] == "new"
            and reasons[1] in ("new", "worse")
            and {*reasons[2:4]} <= quiet
            and reasons[4] == "recovered"
        ):
            faults.append((name, reasons, [alert.service for _, alert in filed[:2]]))
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("template", TEMPLATES)
async def test_another_pod_of_the_same_workload_starts_nothing(timeline, template):
    pods = [f"basket-6f8b9c7d54-{end}" for end in ("hx4kq", "w9zt2")]
    members = [
        member("KubePodCrashLooping", 0, pod=pod, container="basket") | {"says": f"Pod shop/{pod} restarts."}
        for pod in pods
    ]
    reasons = [(await timeline.read(notification(template, members[:count])))[0] for count in (1, 2)]

    assert reasons in (["new", "repeat"], ["new", "sibling"])


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize(
    ("label", "values"),
    [
        ("namespace", ("shop-staging", "shop")),
        ("cluster", ("stg-eu", "prod-eu")),
        ("cluster", ("lab", "main")),
    ],
)
async def test_production_is_not_hidden_by_another_place(timeline, template, label, values):
    posts = [notification(template, [member("HighErrorRate", 0, **{label: value})]) for value in values]

    assert [(await timeline.read(post))[0] for post in posts] == ["new", "new"]


async def test_a_services_second_queue_in_a_webhook_is_looked_at(timeline):
    def queues(*names):
        labels = [{"alertname": "Backlog", "service": "billing", "queue": name} for name in names]
        members = [{"status": "firing", "labels": each, "startsAt": timeline.now} for each in labels]
        return read_webhook({"alerts": members})[0]

    groups = (["invoices"], ["invoices", "refunds"], ["invoices", "refunds"])
    assert [await timeline.hook(queues(*names)) for names in groups] == ["new", "worse", "repeat"]


async def test_a_sender_whose_every_post_differs_gets_a_few_looks(timeline):
    names = ["ann", "bob", "cy", "dora", "eli", "finn", "gus", "hal"]
    posts = [{"bar": "danger", "title": "Payment failed", "body": f"For user {name}"} for name in names]

    assert [(await timeline.read(post))[0] for post in posts] == ["new", *["worse"] * 5, *["repeat"] * 2]


async def test_each_new_member_of_one_post_is_covered_and_only_the_first_has_its_thread(timeline):
    names = ("KubeJobFailed", "KubeHpaMaxedOut", "KubeQuotaExceeded")
    members = [member(name, which) for name in names for which in (0, 1)]
    members[0]["status"], members[3]["labels"]["severity"] = "resolved", "critical"

    reason, alert = await timeline.read(notification("grafana", members, group_by=()))

    assert (reason, alert.service) == ("new", "wallet")
    assert [run.kind for run in timeline.runs] == ["alert", *["update"] * 4]
    assert timeline.investigations == 1
