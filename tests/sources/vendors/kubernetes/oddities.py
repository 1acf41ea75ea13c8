"""What clusters that are well have in them."""

from tests.sources.vendors.kubernetes.faults import (
    add_variables,
    admit_range,
    alias,
    autoscale,
    ingress_of_class,
    join_mesh,
    make_pods,
    restrict,
    run_job,
    stateful_set,
)
from tests.sources.vendors.kubernetes.shop import ago, condition, exited

ODDITIES = {}


def oddity(change):
    ODDITIES[change.__name__] = change
    return change


@oddity
def restarts_at_start_up(shop):
    for pod in shop.pods("cart"):
        pod["metadata"]["creationTimestamp"] = ago(8)
        pod["status"]["containerStatuses"][0] |= {"restartCount": 3, "lastState": exited(1, 6)}
        shop.event(pod, "Unhealthy", "Readiness probe failed: connection refused", minutes=6)
        shop.event(pod, "BackOff", "Back-off restarting failed container", minutes=6)


@oddity
def a_kill_last_week(shop):
    shop.pods("db")[0]["status"]["containerStatuses"][0] |= {
        "restartCount": 1,
        "lastState": exited(137, 4000, "OOMKilled"),
    }


@oddity
def a_pod_evicted_weeks_ago(shop):
    shop.deploy("search", 9200, replicas=3)
    status = {"phase": "Failed", "reason": "Evicted", "conditions": [condition("Ready", False, 30000)]}
    shop.pods("search")[2] |= {"status": status}


@oddity
def pods_that_are_starting(shop):
    shop.deploy("mail", 2525)
    shop.wait("mail", "ContainerCreating", event=("FailedMount", "failed to sync configmap cache"))
    for pod in shop.pods("mail"):
        pod["metadata"]["creationTimestamp"] = ago(0.3)


@oddity
def a_slow_start_that_its_probe_allows(shop):
    shop.deploy("jvm", 8090)
    shop.set_container("jvm", startupProbe={"tcpSocket": {"port": 8090}, "failureThreshold": 60})
    shop.fail("jvm", {"running": {"startedAt": ago(6)}}, event=("Unhealthy", "Startup probe failed: refused"))
    for pod in shop.pods("jvm"):
        pod["status"]["containerStatuses"][0]["started"] = False


@oddity
def a_node_on_its_way_for_a_pending_pod(shop):
    shop.deploy("render", 7100, replicas=1)
    shop.unschedule("render", "0/3 nodes are available: 3 Insufficient cpu.")
    (pod,) = shop.pods("render")
    pod["metadata"]["creationTimestamp"] = ago(1)
    shop.event(pod, "TriggeredScaleUp", "pod triggered scale-up", kind="Normal")
    shop.add("Node", "node-new", None, 1, spec={}, status={"conditions": [condition("Ready", False, 1)]})


@oddity
def a_cordoned_node_and_conditions_that_are_good_when_true(shop):
    node = shop.get("Node", "node-c")
    node["spec"]["unschedulable"] = True
    node["status"]["conditions"] += [
        condition(name, True) for name in ("EtcdIsVoter", "KernelReady", "SysctlChanged")
    ]


@oddity
def an_account_that_came_a_moment_after_its_deployment(shop):
    shop.event(shop.get("ReplicaSet", "pay-7d9f"), "FailedCreate", 'serviceaccount "pay" not found')


@oddity
def a_parked_deployment(shop):
    shop.deploy("legacy", 4000, replicas=0)


@oddity
def blue_gave_way_to_green(shop):
    shop.deploy("pay-blue", 5005, labels={"app": "pay", "colour": "blue"})
    shop.remove(shop.get("Service", "pay-blue"))
    shop.scale("pay-blue", 0, minutes=5)


@oddity
def scaled_to_zero_on_demand(shop):
    shop.deploy("worker", 4100)
    autoscale(shop, "worker", condition("ScalingActive", False, reason="ScalingDisabled"))["metadata"][
        "name"
    ] = "keda-hpa-worker"
    shop.scale("worker", 0, minutes=5)


@oddity
def an_autoscaler_at_its_minimum(shop):
    autoscale(shop, "web", condition("ScalingLimited", True, reason="TooFewReplicas"))


@oddity
def a_service_for_replicas_that_there_are_none_of(shop):
    shop.add(
        "Service", "db-ro", spec={"selector": {"app": "db", "role": "replica"}, "ports": [{"port": 5432}]}
    )


@oddity
def a_metrics_port_that_the_pod_does_not_declare(shop):
    shop.get("Service", "web")["spec"]["ports"].append({"port": 9102, "targetPort": 9102})


@oddity
def addresses_of_optional_parts_and_of_itself(shop):
    add_variables(
        shop, "web", ASSISTANT_ADDR="assistant:80", LISTEN_ADDR="localhost:9999", CACHE_BACKEND="memory"
    )
    add_variables(
        shop, "web", HTTP_HOST="0.0.0.0", MAINFRAME_ADDR="192.0.2.7:23", HTTPS_PROXY="http://out:3128"
    )


@oddity
def an_address_made_of_other_variables(shop):
    add_variables(
        shop, "pay", STORE="db", STORE_ADDR="$(STORE):5432", API_ADDR="$(KUBERNETES_SERVICE_HOST):443"
    )


@oddity
def one_setting_for_two_services_and_a_pod_without_a_probe(shop):
    add_variables(shop, "pay", CART_ADDR="db:5432")
    for pod in shop.pods("db"):
        del pod["spec"]["containers"][0]["readinessProbe"]


@oddity
def deny_all_with_the_calls_allowed(shop):
    shop.add("NetworkPolicy", "deny", spec={"podSelector": {}, "policyTypes": ["Ingress"]})
    shop.add(
        "NetworkPolicy", "inside", spec={"podSelector": {}, "ingress": [{"from": [{"podSelector": {}}]}]}
    )


@oddity
def a_job_that_failed_and_then_succeeded(shop):
    run_job(shop, 20, "Failed")
    run_job(shop, 5, "Complete")


@oddity
def a_full_quota_and_a_claim_that_waits_for_a_user(shop):
    shop.add("ResourceQuota", "team", spec={}, status={"hard": {"services": "4"}, "used": {"services": "4"}})
    shop.add("PersistentVolumeClaim", "spare", spec={}, status={"phase": "Pending"})


@oddity
def aliases_of_a_service_and_of_a_host_outside(shop):
    for name, host in (("basket", "cart.shop.svc.cluster.local"), ("ledger", "ledger.db.example")):
        shop.add("Service", name)
        alias(shop, name, host)


@oddity
def a_canary_with_a_service_of_its_own(shop):
    shop.deploy("cart-canary", 7070, "registry.example/cart:2.0", labels={"app": "cart", "track": "canary"})


@oddity
def a_controller_that_gives_no_ingress_an_address(shop):
    ingress_of_class(shop, "old", "traefik", 9000)
    ingress_of_class(shop, "new", "traefik", 10)


@oddity
def a_probe_that_fails_a_few_times_a_day(shop):
    shop.event(shop.pods("web")[0], "Unhealthy", "Readiness probe failed: i/o timeout", count=14, first=3000)


@oddity
def an_autoscaler_that_goes_up_and_down(shop):
    make_pods(shop, "SuccessfulCreate", 12)
    make_pods(shop, "SuccessfulDelete", 10)


@oddity
def warnings_that_are_old_or_came_once(shop):
    shop.event(shop.get("Node", "node-a"), "ImageGCFailed", "freed 0 of 7 bytes", count=900, first=4000)
    shop.event(shop.get("Node", "node-a"), "ImageGCFailed", "freed 0 of 8 bytes")
    shop.event(shop.get("Node", "node-b"), "NodeNotReady", "kubelet restarted", count=1, kind="Normal")
    shop.event(shop.pods("web")[0], "FailedMount", "failed to sync secret cache", count=1)


@oddity
def a_list_of_members_of_which_one_is_gone(shop):
    stateful_set(shop, "queue-1.peers:9092,queue-2.peers:9092")


@oddity
def a_policy_for_the_pods_range(shop):
    admit_range(shop, cidr="10.1.0.0/16")


@oddity
def no_egress_for_a_store_behind_a_mesh(shop):
    shop.deploy("cache", 6379, replicas=1)
    join_mesh(shop, "cache", CA_ADDR="istiod.istio-system.svc:15012")
    restrict(shop, "cache", egress=[])
