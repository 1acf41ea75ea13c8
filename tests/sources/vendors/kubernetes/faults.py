"""Ways to break the shop, each with the service, fault and object to be found, and words to be said."""

from copy import deepcopy

from tests.sources.vendors.kubernetes.shop import ago, condition, exited, owned_by

FAULTS = {}
RUNNING = {"running": {"startedAt": ago(10)}}


def fault(service, kind, target, words, decisive=True):
    def register(change):
        FAULTS[change.__name__] = change, (service, kind, target or f"deployment/{service}", decisive), words
        return change

    return register


@fault("pay", "image", None, "denies access")
def private_image(shop):
    said = 'Failed to pull image "registry.example/pay:1.0": failed to authorize: 401 Unauthorized'
    shop.wait("pay", "ImagePullBackOff", "Back-off pulling image", event=("Failed", said))


@fault("pay", "missing_config", "secret/bank", "does not exist")
def missing_secret(shop):
    shop.wait("pay", "CreateContainerConfigError", 'secret "bank" not found')


@fault("pay", "missing_config", "configmap/rates", "has no key `EUR`")
def missing_key(shop):
    shop.wait("pay", "CreateContainerConfigError", "couldn't find key EUR in ConfigMap shop/rates")


@fault("pay", "missing_config", "configmap/rates", "MountVolume.SetUp failed")
def missing_mounted_config(shop):
    said = 'MountVolume.SetUp failed for volume "rates" : configmap "rates" not found'
    shop.wait("pay", "ContainerCreating", event=("FailedMount", said))


@fault("db", "mount", None, "Multi-Attach")
def volume_held_elsewhere(shop):
    shop.wait("db", "ContainerCreating", event=("FailedAttachVolume", 'Multi-Attach error for volume "pv-1"'))
    shop.event(shop.pods("db")[0], "FailedMount", "Unable to attach or mount: timed out waiting", minutes=0)


@fault("pay", "start_command", None, "executable file not found")
def wrong_command(shop):
    shop.wait("pay", "RunContainerError", 'exec: "serv": executable file not found in $PATH')


@fault("pay", "memory", None, "limit of `256Mi`")
def out_of_memory(shop):
    shop.crash("pay", 137, "OOMKilled")


@fault("pay", "crash", None, "exit code 1", decisive=False)
def crash_loop(shop):
    shop.crash("pay")


@fault("cart", "crash", None, "init container `migrate`", decisive=False)
def failing_init_container(shop):
    shop.wait("cart", "PodInitializing")
    shop.set_spec("cart", initContainers=[{"name": "migrate", "image": "migrate:1"}])
    for pod in shop.pods("cart"):
        pod["status"]["initContainerStatuses"] = [{"name": "migrate", "state": exited(2), "restartCount": 4}]


@fault("cart", "not_ready", None, "`wait` does not finish", decisive=False)
def init_container_that_waits(shop):
    shop.wait("cart", "PodInitializing")
    shop.set_spec("cart", initContainers=[{"name": "wait", "image": "busybox"}])
    for pod in shop.pods("cart"):
        pod["status"]["initContainerStatuses"] = [{"name": "wait", "state": RUNNING}]


@fault("pay", "probe", None, "liveness probe uses port 5006, but the container listens on 5005")
def liveness_on_the_wrong_port(shop):
    shop.set_container("pay", livenessProbe={"tcpSocket": {"port": 5006}})
    shop.crash("pay", 137, event=("Unhealthy", "Liveness probe failed: connection refused"))


@fault("pay", "probe", None, "a path that the program does not serve")
def readiness_on_the_wrong_path(shop):
    shop.fail(
        "pay", RUNNING, event=("Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: 404")
    )


@fault("pay", "probe", None, "statuscode: 503", decisive=False)
def program_says_it_is_not_ready(shop):
    shop.fail(
        "pay", RUNNING, event=("Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: 503")
    )


@fault("pay", "scheduling", None, "insufficient cpu on the nodes for `cpu=500m`")
def no_room(shop):
    shop.unschedule(
        "pay", "0/3 nodes are available: 1 node(s) had untolerated taint {gpu: }, 2 Insufficient cpu."
    )


@fault("pay", "scheduling", None, "node selector `disk=ssd`")
def node_selector(shop):
    shop.set_spec("pay", nodeSelector={"disk": "ssd"})
    shop.unschedule("pay", "0/3 nodes are available: 3 node(s) didn't match Pod's node affinity/selector.")


@fault("pay", "scheduling", None, "taint `pci=yes:NoSchedule`")
def taint_on_the_only_node_that_is_selected(shop):
    node = shop.get("Node", "node-c")
    node["metadata"]["labels"] = {"disk": "ssd"}
    node["spec"]["taints"] = [{"key": "pci", "value": "yes", "effect": "NoSchedule"}]
    shop.set_spec("pay", nodeSelector={"disk": "ssd"})
    shop.unschedule(
        "pay", "1 node(s) had untolerated taint(s), 2 node(s) didn't match Pod's node affinity/selector."
    )


@fault("pay", "scheduling", None, "anti-affinity")
def anti_affinity(shop):
    shop.unschedule("pay", "0/3 nodes are available: 3 node(s) didn't match pod anti-affinity rules.")


@fault("pay", "cordon", None, "node-a, node-b and node-c")
def cordoned(shop):
    for name in "abc":
        shop.get("Node", f"node-{name}")["spec"]["unschedulable"] = True
    shop.unschedule("pay", "0/3 nodes are available: 3 node(s) were unschedulable.")


@fault("kube-scheduler", "scheduler", "component/kube-scheduler", "not placing")
def scheduler_down(shop):
    shop.unschedule("pay")
    shop.unschedule("cart")


@fault("db", "volume", "persistentvolumeclaim/data", "holds 1Gi, not 5Gi")
def claim_too_large(shop):
    shop.set_spec("db", volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}])
    shop.add(
        "PersistentVolumeClaim",
        "data",
        spec={"resources": {"requests": {"storage": "5Gi"}}},
        status={"phase": "Pending"},
    )
    shop.add(
        "PersistentVolume", "disk", None, spec={"capacity": {"storage": "1Gi"}}, status={"phase": "Available"}
    )
    shop.unschedule("db", "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.")


@fault("db", "namespace_quota", "resourcequota/disks", "requests.storage: 9Gi used of 10Gi")
def claim_refused_by_a_quota(shop):
    claim_too_large(shop)
    shop.remove(shop.get("PersistentVolumeClaim", "data"))
    status = {"hard": {"requests.storage": "10Gi"}, "used": {"requests.storage": "9Gi"}}
    shop.add("ResourceQuota", "disks", spec={}, status=status)


@fault("db", "volume", "persistentvolumeclaim/data", "`disk`, is already bound to `other`")
def volume_taken(shop):
    claim_too_large(shop)
    spec = {"capacity": {"storage": "5Gi"}, "claimRef": {"name": "other"}}
    shop.get("PersistentVolume", "disk").update(spec=spec, status={"phase": "Bound"})
    shop.add("PersistentVolume", "old", None, spec={}, status={"phase": "Released"})


@fault("pay", "start_command", None, "`proxy` both listen on port 5005")
def sidecar_takes_the_port(shop):
    shop.crash("pay")
    for pod in shop.pods("pay"):
        pod["spec"]["containers"].append({"name": "proxy", "ports": [{"containerPort": 5005}]})


@fault("node-a", "node", "node/node-a", "does not start its pods")
def kubelet_ignores_new_pods(shop):
    shop.pods("db")[0]["status"] = {"phase": "Pending"}


@fault("pay", "namespace_quota", "resourcequota/team", "limited: pods=6")
def quota(shop):
    shop.refuse("pay", "exceeded quota: team, requested: pods=1, used: pods=6, limited: pods=6")


@fault("pay", "webhook", None, "`inject.example` does not answer")
def silent_webhook(shop):
    shop.refuse("pay", 'failed calling webhook "inject.example": no endpoints available for service "inject"')


@fault("pay", "admission", None, "LimitRange")
def limit_range(shop):
    shop.refuse("pay", "maximum memory usage per Container is 128Mi, but limit is 256Mi")


@fault("pay", "admission", None, "webhook `policy.example` refuses")
def webhook(shop):
    shop.refuse("pay", 'admission webhook "policy.example" denied the request: no latest tags')


@fault("pay", "service_account", "serviceaccount/payer", "does not exist")
def service_account(shop):
    shop.refuse("pay", 'error looking up service account shop/payer: serviceaccount "payer" not found')


@fault("pay", "scaled_to_zero", None, "from 2 to 0")
def scaled_to_zero(shop):
    shop.scale("pay", 0, minutes=8)


@fault("pay", "eviction", None, "storage limit")
def evicted(shop):
    shop.fail("pay", exited(137, 4))
    said = "Pod ephemeral local storage usage exceeds the total limit of containers 1Gi."
    for pod in shop.pods("pay"):
        pod["status"] |= {"phase": "Failed", "reason": "Evicted", "message": said}


@fault("node-b", "node", "node/node-b", "kubelet has stopped")
def kubelet_down(shop):
    shop.get("Node", "node-b")["status"]["conditions"] = [condition("Ready", "Unknown", 4)]


@fault("node-a", "node", "node/node-a", "KernelDeadlock")
def kernel_deadlock(shop):
    shop.get("Node", "node-a")["status"]["conditions"].append(condition("KernelDeadlock", True, 12))
    shop.crash("db")


@fault("node-a", "node", "node/node-a", "cannot set up pods")
def network_plugin_down_on_one_node(shop):
    shop.scale("cart", 1)
    for name in ("cart", "db"):
        shop.wait(name, "ContainerCreating", event=("FailedCreatePodSandBox", "failed to setup network"))


@fault("cart", "service_routing", "service/cart", "the pods of deployment/cart have app=cart")
def selector(shop):
    shop.get("Service", "cart")["spec"]["selector"] = {"app": "basket"}


@fault("cart", "service_routing", "service/cart", "target port 7071, but the pods listen on 7070")
def target_port(shop):
    shop.get("Service", "cart")["spec"]["ports"][0]["targetPort"] = 7071


@fault("cart", "service_routing", "service/cart", "protocol UDP")
def protocol(shop):
    shop.get("Service", "cart")["spec"]["ports"][0]["protocol"] = "UDP"


@fault("cart", "service_routing", "service/cart", "offers port 80, but its callers use 7070")
def service_port(shop):
    shop.get("Service", "cart")["spec"]["ports"][0]["port"] = 80


@fault("cart", "missing_service", "service/cart", "CART_ADDR → cart:7070")
def deleted_service(shop):
    shop.remove(shop.get("Service", "cart"))


@fault("web", "address", None, "but there is `cart`")
def wrong_host(shop):
    shop.set_env("web", CART_ADDR="basket:7070")


@fault("cart", "address", "configmap/settings", "`db` takes connections on 5432")
def wrong_port_in_a_config_map(shop):
    shop.add("ConfigMap", "settings", data={"DATABASE_URL": "postgres://cart:p@ss/w0rd@db:5433/cart"})
    shop.set_container("cart", env=[], envFrom=[{"configMapRef": {"name": "settings"}}])


@fault("cart", "cluster_dns", None, "dnsPolicy: Default")
def dns_policy(shop):
    shop.set_spec("cart", dnsPolicy="Default")


@fault("db", "network_policy", "networkpolicy/only-pay", "from cart")
def ingress_policy(shop):
    rule = {"from": [{"podSelector": {"matchLabels": {"app": "pay"}}}]}
    shop.add(
        "NetworkPolicy", "only-pay", spec={"podSelector": {"matchLabels": {"app": "db"}}, "ingress": [rule]}
    )


@fault("cart", "network_policy", "networkpolicy/out", "DNS")
def egress_policy_that_forgets_dns(shop):
    spec = {"policyTypes": ["Egress"], "egress": [{"ports": [{"port": 5432}]}]}
    shop.add("NetworkPolicy", "out", spec=spec | {"podSelector": {"matchLabels": {"app": "cart"}}})


@fault("web", "route", "ingress/site", "port 80 of `web`, which offers 8080")
def ingress_port(shop):
    path = {"path": "/", "backend": {"service": {"name": "web", "port": {"number": 80}}}}
    shop.add("Ingress", "site", spec={"rules": [{"host": "shop.example", "http": {"paths": [path]}}]})


@fault("web", "route", "httproute/web", "`website`, which does not exist")
def gateway_backend(shop):
    shop.add("HTTPRoute", "web", spec={"rules": [{"backendRefs": [{"name": "website", "port": 8080}]}]})


@fault("web", "route", "httproute/site", "no listener matches")
def route_not_accepted(shop):
    status = {"parents": [{"conditions": [condition("Accepted", False, message="no listener matches")]}]}
    shop.add(
        "HTTPRoute", "site", spec={"rules": [{"backendRefs": [{"name": "web", "port": 8080}]}]}, status=status
    )


def autoscale(shop, name, *conditions):
    spec = {"scaleTargetRef": {"kind": "Deployment", "name": name}, "maxReplicas": 2}
    return shop.add("HorizontalPodAutoscaler", name, spec=spec, status={"conditions": list(conditions)})


@fault("web", "autoscaler", "horizontalpodautoscaler/web", "maximum of 2", decisive=False)
def autoscaler_at_its_maximum(shop):
    autoscale(shop, "web", condition("ScalingLimited", True, reason="TooManyReplicas"))


@fault("web", "autoscaler", "horizontalpodautoscaler/web", "missing request for cpu", decisive=False)
def autoscaler_without_metrics(shop):
    autoscale(
        shop,
        "web",
        condition("ScalingActive", False, 10, "FailedGetResourceMetric", "missing request for cpu"),
    )


def run_job(shop, minutes, outcome):
    metadata = {"ownerReferences": owned_by("CronJob", "report")}
    template = {"spec": {"containers": [{"name": "report"}], "restartPolicy": "Never"}}
    status = {"conditions": [condition(outcome, True, minutes, "BackoffLimitExceeded")]}
    name = f"report-{30000000 - minutes}"
    shop.add("Job", name, minutes=minutes, metadata=metadata, spec={"template": template}, status=status)
    ended = {"name": "report", "state": exited(int(outcome == "Failed"), minutes)}
    status = {"phase": "Failed" if outcome == "Failed" else "Succeeded", "containerStatuses": [ended]}
    metadata = {"ownerReferences": owned_by("Job", name)}
    shop.add("Pod", f"{name}-x", minutes=minutes, metadata=metadata, spec=template["spec"], status=status)


@fault("report", "failed_job", "job/report-29999990", "exit code 1", decisive=False)
def failed_job(shop):
    run_job(shop, 70, "Complete")
    run_job(shop, 10, "Failed")


@fault("pay", "gitops", "application/pay", "field is immutable", decisive=False)
def argo_sync_fails(shop):
    operation = {"phase": "Failed", "message": "field is immutable", "finishedAt": ago(5)}
    shop.add(
        "Application",
        "pay",
        spec={"destination": {"namespace": "shop"}},
        status={"operationState": operation},
    )


@fault("pay", "gitops", "helmrelease/pay", "upgrade retries exhausted", decisive=False)
def flux_upgrade_fails(shop):
    shop.add(
        "HelmRelease",
        "pay",
        spec={},
        status={"conditions": [condition("Ready", False, message="upgrade retries exhausted")]},
    )


@fault("search", "stalled_rollout", "rollout/search", "error-rate", decisive=False)
def argo_rollout_aborted(shop):
    status = {"abort": True, "phase": "Degraded", "message": 'Metric "error-rate" assessed Failed'}
    shop.add("Rollout", "search", spec={"replicas": 2}, status=status)


def alias(shop, name, host):
    shop.get("Service", name)["spec"] = {"type": "ExternalName", "externalName": host}


@fault("pay", "service_routing", "service/pay", "`pay-v2.shop.svc.cluster.local`, which does not exist")
def alias_of_nothing(shop):
    alias(shop, "pay", "pay-v2.shop.svc.cluster.local.")


@fault("db", "service_routing", "service/db", "DNS takes for a name")
def alias_of_an_ip_address(shop):
    alias(shop, "db", "10.0.0.7")


@fault("cart", "service_routing", "service/cart", "matches deployment/pay in place of deployment/cart")
def selector_of_another_program(shop):
    shop.get("Service", "cart")["spec"]["selector"] = {"app": "pay"}


@fault("cart", "service_routing", "service/cart", "also matches deployment/stock")
def selector_of_two_programs_on_one_port(shop):
    shop.deploy("stock", 7070)
    for pod in (*shop.pods("cart"), *shop.pods("stock")):
        pod["metadata"]["labels"]["tier"] = "back"
    shop.get("Service", "cart")["spec"]["selector"] = {"tier": "back"}


@fault("db", "service_routing", "service/db", "no endpoints for cart, on another node")
def only_local_traffic(shop):
    shop.get("Service", "db")["spec"]["internalTrafficPolicy"] = "Local"


@fault("cart", "address", None, "connects to its own pod, not to `db`")
def localhost_with_the_port_of_an_uncalled_service(shop):
    shop.set_env("cart", DB_ADDR="localhost:5432")


@fault("cart", "address", None, "is in another namespace", decisive=False)
def address_in_another_namespace(shop):
    shop.set_env("cart", DB_ADDR="db.staging.svc:5432")


@fault("cart", "network_policy", "networkpolicy/inside", "drops its DNS queries")
def egress_only_within_the_namespace(shop):
    spec = {"podSelector": {"matchLabels": {"app": "cart"}}, "policyTypes": ["Egress"]}
    shop.add("NetworkPolicy", "inside", spec=spec | {"egress": [{"to": [{"podSelector": {}}]}]})


def route_from(shop, gateway):
    rules = [{"backendRefs": [{"name": "web", "port": 8080}]}]
    shop.add("HTTPRoute", "front", spec={"parentRefs": [{"name": gateway}], "rules": rules})


@fault("web", "route", "gateway/edge", "Secret shop/tls does not exist")
def listener_without_its_certificate(shop):
    route_from(shop, "edge")
    refusal = condition("ResolvedRefs", False, message="Secret shop/tls does not exist")
    shop.add("Gateway", "edge", spec={}, status={"listeners": [{"conditions": [refusal]}]})


@fault("web", "route", "httproute/front", "`edge`, which does not exist")
def route_from_no_gateway(shop):
    route_from(shop, "edge")


def ingress_of_class(shop, name, class_name, minutes):
    backend = {"service": {"name": "web", "port": {"number": 8080}}}
    shop.add(
        "Ingress", name, minutes=minutes, spec={"ingressClassName": class_name, "defaultBackend": backend}
    )


@fault("web", "route", "ingress/front", "ingressClassName: ngnix", decisive=False)
def ingress_that_no_controller_takes(shop):
    ingress_of_class(shop, "front", "ngnix", 10)


@fault("pay", "scheduling", None, "`node-z`, which does not exist")
def pinned_to_a_node_that_is_gone(shop):
    shop.get("Deployment", "pay")["spec"]["template"]["spec"]["nodeName"] = "node-z"
    for pod in shop.pods("pay"):
        pod["spec"]["nodeName"], pod["status"] = "node-z", {"phase": "Pending"}
        pod["metadata"]["creationTimestamp"] = ago(0.3)


@fault("pay", "not_ready", None, "finalizers: example.com/drain", decisive=False)
def recreate_waits_for_a_finalizer(shop):
    shop.get("Deployment", "pay")["spec"]["strategy"] = {"type": "Recreate"}
    for pod in shop.pods("pay"):
        pod["metadata"] |= {"deletionTimestamp": ago(10), "finalizers": ["example.com/drain"]}


@fault("pay", "stalled_rollout", None, "the controller manager has not noticed")
def pods_gone_unnoticed(shop):
    shop.remove(*shop.pods("pay"))


@fault("pay", "probe", None, "fails now and then; its CPU limit is only `10m`", decisive=False)
def starved_but_ready(shop):
    shop.set_container("pay", resources={"limits": {"cpu": "10m"}})
    for pod in shop.pods("pay"):
        shop.event(pod, "Unhealthy", "Readiness probe failed: context deadline exceeded", count=9)


@fault("node-b", "node", "node/node-b", "their probes time out")
def probes_time_out_on_one_node(shop):
    for name in ("web", "cart", "pay"):
        shop.event(shop.pods(name)[1], "Unhealthy", "Readiness probe failed: i/o timeout", count=9)


@fault("node-c", "node", "node/node-c", "DiskPressure")
def no_room_for_the_pods_of_a_failed_node(shop):
    shop.get("Node", "node-c")["status"]["conditions"].append(condition("DiskPressure", True, 12))
    said = "1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }, 2 Insufficient cpu."
    shop.unschedule("db", f"0/3 nodes are available: {said}")
    shop.pods("db")[0]["metadata"]["creationTimestamp"] = ago(10)


def start(shop, name, minutes):
    shop.fail(name, {"running": {"startedAt": ago(minutes)}})
    for pod in shop.pods(name):
        pod["metadata"]["creationTimestamp"] = ago(minutes)


@fault("pay", "probe", None, "waits 3600 s")
def no_pod_is_probed_for_an_hour(shop):
    start(shop, "pay", 2)
    shop.set_container("pay", readinessProbe={"tcpSocket": {"port": 5005}, "initialDelaySeconds": 3600})


@fault("pay", "stalled_rollout", None, "its controller has made none")
def new_deployment_that_no_controller_sees(shop):
    shop.remove(*shop.pods("pay"), shop.get("ReplicaSet", "pay-7d9f"))
    shop.get("Deployment", "pay")["status"] = {}
    shop.edited(shop.get("Deployment", "pay"), 1, spec=["template"])


@fault("node-a", "node", "node/node-a", "kube-proxy is down on the node")
def kube_proxy_crashes_on_one_node(shop):
    shop.deploy("kube-proxy", 10256, replicas=3, namespace="kube-system")
    shop.remove(*(shop.get(kind, "kube-proxy") for kind in ("Deployment", "Service")))
    well = [deepcopy(pod["status"]) for pod in shop.pods("kube-proxy")]
    shop.crash("kube-proxy")
    for index, pod in enumerate(shop.pods("kube-proxy")):
        pod["metadata"]["ownerReferences"] = owned_by("DaemonSet", "kube-proxy")
        pod["spec"]["hostNetwork"], pod["status"] = True, well[index] if index else pod["status"]


def add_variables(shop, name, **env):
    for pod in shop.pods(name):
        pod["spec"]["containers"][0]["env"] += [{"name": key, "value": value} for key, value in env.items()]


@fault("pay", "start_command", None, "/opt/run: permission denied")
def start_error_that_only_an_event_explains(shop):
    shop.crash("pay", 128, "StartError", event=("Failed", "Error: exec /opt/run: permission denied"))


@fault("pay", "start_command", None, "`debug` both listen on port 5005")
def sidecar_is_started_on_the_port_and_answers_the_probe(shop):
    for pod in shop.pods("pay"):
        pod["spec"]["containers"].append({"name": "debug", "command": ["nc", "-lk", "-p", "5005"]})
        pod["status"]["containerStatuses"][0] |= {"restartCount": 4, "lastState": exited(1)}


@fault("pay", "crash", None, "exit code 1", decisive=False)
def crash_beside_a_proxy_that_names_its_port(shop):
    shop.crash("pay")
    for pod in shop.pods("pay"):
        proxy = {"name": "proxy", "args": ["--upstream-port=5005"], "ports": [{"containerPort": 4180}]}
        pod["spec"]["containers"].append(proxy)


@fault("pay", "memory", None, "container `envoy` is out of memory at its limit of `64Mi`")
def sidecar_out_of_memory(shop):
    for pod in shop.pods("pay"):
        pod["spec"]["containers"].append({"name": "envoy", "resources": {"limits": {"memory": "64Mi"}}})
        pod["status"]["containerStatuses"].append({"name": "envoy", "state": exited(137, 1, "OOMKilled")})


@fault("pay", "probe", None, "HTTP on a port for grpc")
def http_probe_on_a_grpc_port(shop):
    shop.get("Service", "pay")["spec"]["ports"][0]["name"] = "grpc"
    shop.fail("pay", RUNNING, event=("Unhealthy", 'Readiness probe failed: Get "http://10.1.0.4:5005/": EOF'))


@fault("pay", "probe", None, "`PORT` tells it to listen on 5006", decisive=False)
def no_pod_has_passed_its_probe_yet(shop):
    start(shop, "pay", 1.5)
    add_variables(shop, "pay", PORT="5006")
    for pod in shop.pods("pay"):
        shop.event(pod, "Unhealthy", "Readiness probe failed: connection refused", count=3, first=1)


@fault("pay", "probe", None, "(7 failures)", decisive=False)
def two_probes_that_each_fail_a_few_times(shop):
    for kind, count in (("Readiness", 4), ("Liveness", 3)):
        shop.event(shop.pods("pay")[0], "Unhealthy", f"{kind} probe failed: timeout", count=count, first=4)


@fault("pay", "probe", None, "waits 990 s")
def probe_that_must_pass_a_hundred_times(shop):
    start(shop, "pay", 2)
    shop.set_container("pay", readinessProbe={"tcpSocket": {"port": 5005}, "successThreshold": 100})


@fault("pay", "image", None, "does not finish", decisive=False)
def pull_that_hangs(shop):
    shop.wait("pay", "ContainerCreating", event=("Pulling", "Pulling image", 4, 1, "Normal"))


@fault("pay", "scheduling", None, "a pod of higher priority preempted it")
def preempted(shop):
    no_room(shop)
    gone = {"kind": "Pod", "metadata": {"name": "pay-7d9f-gone"}}
    shop.event(gone, "Preempted", "Preempted by pod 3f0c on node node-a", 10, 1, "Normal")
    for pod in shop.pods("pay"):
        pod["metadata"]["creationTimestamp"] = ago(10)


@fault("pay", "scheduling", None, "scheduling gate `approval`")
def gate_holds_every_pod_of_a_service(shop):
    shop.unschedule("pay")
    shop.set_spec("pay", schedulingGates=[{"name": "approval"}])
    for pod in shop.pods("pay"):
        pod["metadata"]["creationTimestamp"] = ago(2)


@fault("pay", "scheduling", "daemonset/pay", "node selector `disk=ssd`")
def called_daemon_set_that_fits_no_node(shop):
    shop.remove(*shop.pods("pay"), shop.get("ReplicaSet", "pay-7d9f"))
    controller = shop.get("Deployment", "pay")
    controller.update(kind="DaemonSet", status={"desiredNumberScheduled": 0})
    del controller["spec"]["replicas"]
    controller["spec"]["template"]["spec"]["nodeSelector"] = {"disk": "ssd"}


@fault("pay", "webhook", None, "certificate that is not trusted")
def webhook_with_a_bad_certificate(shop):
    shop.refuse("pay", 'failed calling webhook "policy.example": x509: certificate has expired')


@fault("pay", "namespace_quota", "resourcequota/team", "count/replicasets.apps")
def quota_refuses_a_replica_set(shop):
    said = "Failed to create new replica set: exceeded quota: team, limited: count/replicasets.apps=4"
    failure = condition("Progressing", False, reason="ReplicaSetCreateError", message=said)
    shop.get("Deployment", "pay")["status"]["conditions"] = [failure]


@fault("pay", "namespace_quota", "resourcequota/team", "secrets: 3 used of 3")
def secret_refused_by_a_quota(shop):
    missing_secret(shop)
    shop.add("ResourceQuota", "team", spec={}, status={"hard": {"secrets": "3"}, "used": {"secrets": "3"}})


@fault("node-a", "node", "node/node-a", "rebooted")
def node_rebooted(shop):
    shop.event(shop.get("Node", "node-a"), "Rebooted", "Node node-a has been rebooted", 3, 1)
    shop.pods("db")[0]["status"]["containerStatuses"][0] |= {"restartCount": 1, "lastState": exited(255, 3)}


@fault("node-a", "node", "node/node-a", "cannot start containers")
def node_out_of_disk(shop):
    shop.scale("cart", 1)
    for name in ("cart", "db"):
        shop.wait(name, "CreateContainerError", "mkdir /var/lib/containerd/x: no space left on device")


@fault("node-a", "node", "node/node-a", "the node ran out of memory")
def node_out_of_memory(shop):
    shop.scale("cart", 1)
    shop.event(shop.get("Node", "node-a"), "SystemOOM", "System OOM encountered, victim process: java")
    for name in ("cart", "db"):
        shop.crash(name, 137, "OOMKilled")


@fault("node-z", "node", "node/node-z", "no longer in the cluster")
def node_removed_under_its_pod(shop):
    shop.fail("db", RUNNING)
    shop.set_spec("db", nodeName="node-z")


@fault("pay", "missing_workload", "service/pay", "it has no workload")
def deleted_deployment(shop):
    shop.remove(*shop.pods("pay"), shop.get("ReplicaSet", "pay-7d9f"), shop.get("Deployment", "pay"))


@fault("ledger", "no_primary", "service/ledger-rw", "none of its pods is the primary")
def store_without_a_primary(shop):
    shop.deploy("ledger", 5432, labels={"app": "ledger", "role": "replica"})
    spec = {"selector": {"app": "ledger", "role": "primary"}, "ports": [{"port": 5432}]}
    shop.add("Service", "ledger-rw", spec=spec)


@fault("db", "stale_endpoints", "service/db", "endpoints: 10.1.0.9; pods: 10.1.0.4")
def endpoints_of_a_pod_that_is_gone(shop):
    shop.pods("db")[0]["status"]["podIP"] = "10.1.0.4"
    shop.add("Endpoints", "db", subsets=[{"addresses": [{"ip": "10.1.0.9"}]}])


@fault("db", "service_routing", "service/db", "no selector, and its endpoints are not the pods")
def selector_removed(shop):
    endpoints_of_a_pod_that_is_gone(shop)
    del shop.get("Service", "db")["spec"]["selector"]


@fault("db", "service_routing", "service/db", "is headless, so port 80 is not mapped")
def headless_service_that_maps_a_port(shop):
    shop.get("Service", "db")["spec"] |= {"clusterIP": "None", "ports": [{"port": 80, "targetPort": 5432}]}
    shop.set_env("cart", DB_ADDR="db:80")


@fault("pay", "service_routing", "service/pay", "sends `main` to target port 9090")
def port_that_leads_to_the_metrics(shop):
    shop.set_container(
        "pay", ports=[{"name": "main", "containerPort": 5005}, {"name": "metrics", "containerPort": 9090}]
    )
    shop.get("Service", "pay")["spec"]["ports"][0] |= {"name": "main", "targetPort": 9090}


@fault("cart", "address", None, "`$(DB):5432` in `DB_ADDR` does not resolve")
def variable_used_before_it_is_set(shop):
    shop.set_env("cart", DB_ADDR="$(DB):5432", DB="db")


@fault("web", "address", None, "connects to its own pod, not to `cart2`")
def variable_set_twice(shop):
    shop.deploy("cart2", 7072)
    add_variables(shop, "web", CART_ADDR="cart2:7072", STOCK_ADDR="10.9.9.9:7072")
    add_variables(shop, "web", CART_ADDR="localhost:7072")


@fault("cart", "address", None, "`db` takes connections on 5432")
def wrong_port_at_a_services_ip(shop):
    shop.get("Service", "db")["spec"]["clusterIP"] = "10.96.0.5"
    shop.set_env("cart", DB_ADDR="10.96.0.5:5433")


@fault("pay", "crash", None, "exit code 139, a segmentation fault", decisive=False)
def ended_by_a_signal(shop):
    shop.crash("pay", 139)


@fault("pay", "service_account", "serviceaccount/pay", "failed to fetch token")
def account_deleted_before_the_start(shop):
    said = 'MountVolume.SetUp failed for volume "t" : failed to fetch token: serviceaccounts "pay" not found'
    shop.wait("pay", "ContainerCreating", event=("FailedMount", said))


def make_pods(shop, reason, count):
    shop.event(shop.get("ReplicaSet", "pay-7d9f"), reason, "pod: pay-7d9f-x", count=count, kind="Normal")


@fault("pay", "replaced", None, "10 were replaced", decisive=False)
def pods_keep_being_deleted(shop):
    make_pods(shop, "SuccessfulCreate", 12)


def join_mesh(shop, name, **env):
    proxy = {"name": "istio-proxy", "env": [{"name": key, "value": value} for key, value in env.items()]}
    for pod in shop.pods(name):
        pod["spec"]["containers"].append(proxy)


@fault("pay", "probe", None, "port 5006, but the container listens on 5005")
def probe_on_the_wrong_port_behind_a_mesh(shop):
    join_mesh(shop, "pay", ISTIO_KUBE_APP_PROBERS='{"/app-health/pay/readyz":{"tcpSocket":{"port":5006}}}')
    shop.set_container("pay", readinessProbe={"httpGet": {"port": 15020, "path": "/app-health/pay/readyz"}})
    shop.fail("pay", RUNNING, event=("Unhealthy", "Readiness probe failed: statuscode: 500"))


@fault("cart", "address", None, "connects to its own pod, not to `db`")
def loopback_address_behind_a_mesh(shop):
    join_mesh(shop, "cart")
    shop.set_env("cart", DB_ADDR="127.0.0.1:5432")


@fault("web", "address", None, "but there is `cart`")
def host_with_an_underscore(shop):
    shop.set_env("web", CART_ADDR="cart_service:7070")


def mount_claim(shop, phase, **metadata):
    shop.set_spec("db", volumes=[{"persistentVolumeClaim": {"claimName": "data"}}])
    return shop.add("PersistentVolumeClaim", "data", metadata=metadata, spec={}, status={"phase": phase})


@fault("db", "volume", "persistentvolumeclaim/data", "has not made a volume")
def volume_is_never_made_on_the_chosen_node(shop):
    mount_claim(shop, "Pending", annotations={"volume.kubernetes.io/selected-node": "node-a"})
    shop.unschedule("db")


@fault("db", "volume", "persistentvolumeclaim/data", "is gone")
def volume_lost_under_its_pod(shop):
    mount_claim(shop, "Lost")


@fault("db", "scheduling", None, "scheduled: `node(s) did not have enough free storage`")
def objection_of_an_unknown_filter(shop):
    objections = "1 node(s) had untolerated taint {a: b}, 2 node(s) did not have enough free storage"
    shop.unschedule("db", f"0/4 nodes are available: {objections}, 1 node(s) were unschedulable.")


def stateful_set(shop, address):
    template = {"metadata": {"labels": {"app": "queue"}}, "spec": {"containers": [{"name": "queue"}]}}
    spec = {"replicas": 2, "serviceName": "peers", "template": template}
    shop.add("StatefulSet", "queue", spec=spec, status={"readyReplicas": 2})
    for name in ("queue-0", "queue-1"):
        metadata = template["metadata"] | {"ownerReferences": owned_by("StatefulSet", "queue")}
        shop.add(
            "Pod", name, metadata=metadata, **{part: shop.pods("db")[0][part] for part in ("spec", "status")}
        )
    add_variables(shop, "cart", QUEUE_SERVERS=address)
    return shop.add("Service", "peers", spec={"clusterIP": "None", "selector": {"app": "queue"}})


@fault("queue", "missing_service", "service/peers", "names of its pods do not resolve")
def governing_service_deleted(shop):
    shop.remove(stateful_set(shop, "queue-0.peers:9092 queue-1.peers:9092"))


@fault("cart", "address", None, "statefulset/queue has no pod 2")
def member_that_was_scaled_away(shop):
    stateful_set(shop, "queue-2.peers.shop.svc.cluster.local:9092")


@fault("cart", "address", None, "names are under `peers`")
def member_under_another_service(shop):
    stateful_set(shop, "queue-0.queue:9092")


def restrict(shop, app, minutes=5, **rules):
    spec = {"podSelector": {"matchLabels": {"app": app}}, "policyTypes": [one.title() for one in rules]}
    shop.add("NetworkPolicy", app, minutes=minutes, spec=spec | rules)


@fault("web", "network_policy", "networkpolicy/web", "drops all traffic")
def policy_for_a_label_that_no_pod_has(shop):
    restrict(shop, "web", ingress=[{"from": [{"podSelector": {"matchLabels": {"role": "edge"}}}]}])


@fault("cart", "network_policy", "networkpolicy/cart", "from web")
def policy_for_the_port_in_another_protocol(shop):
    restrict(shop, "cart", ingress=[{"ports": [{"port": 7070, "protocol": "UDP"}]}])


def admit_range(shop, **block):
    for pod in shop.pods("web"):
        pod["status"]["podIP"] = "10.1.0.4"
    restrict(shop, "cart", ingress=[{"from": [{"ipBlock": block}]}])


@fault("cart", "network_policy", "networkpolicy/cart", "from web")
def policy_that_excepts_the_pods_range(shop):
    admit_range(shop, **{"cidr": "0.0.0.0/0", "except": ["10.0.0.0/8"]})


@fault("db", "network_policy", "networkpolicy/db", "drops every call")
def new_policy_without_egress_for_addresses_in_a_secret(shop):
    shop.set_container("db", envFrom=[{"secretRef": {"name": "db"}}])
    restrict(shop, "db", egress=[])


@fault("web", "route", "httproute/shop", "weight of 0")
def route_without_weight(shop):
    shop.add(
        "HTTPRoute", "shop", spec={"rules": [{"backendRefs": [{"name": "web", "port": 8080, "weight": 0}]}]}
    )


JOB = {"template": {"metadata": {}, "spec": {"containers": [{"name": "run"}]}}}


@fault("migrate", "failed_job", "job/migrate", "4 attempts have failed", decisive=False)
def job_that_is_still_trying(shop):
    shop.add("Job", "migrate", minutes=9, spec=JOB, status={"active": 1, "failed": 4})


@fault("export", "failed_job", "cronjob/export", "unknown time zone")
def cron_job_that_its_controller_cannot_read(shop):
    job = shop.add("CronJob", "export", spec={"jobTemplate": {"spec": JOB}})
    shop.event(job, "UnknownTimeZone", "unknown time zone Europe/Berln", count=1)


@fault("web", "warning", "service/web", "CertificateNotFound", decisive=False)
def warning_of_an_unknown_kind(shop):
    shop.event(shop.get("Service", "web"), "SyncLoadBalancerFailed", "CertificateNotFound")


@fault("node-a", "node", "node/node-a", "table full", decisive=False)
def node_begins_to_warn(shop):
    shop.event(shop.get("Node", "node-a"), "ConntrackFull", "nf_conntrack: table full")


@fault("node-a", "node", "node/node-a", "not ready 5 times", decisive=False)
def node_comes_and_goes(shop):
    shop.event(shop.get("Node", "node-a"), "NodeNotReady", "status is now: NodeNotReady", kind="Normal")


def time_out(shop, *replicas):
    for pod in (shop.pods(name)[at] for name in ("web", "cart", "pay") for at in replicas):
        shop.event(pod, "Unhealthy", "Readiness probe failed: context deadline exceeded", count=2)


@fault("node-b", "node", "node/node-b", "probes of 3 workloads", decisive=False)
def probes_of_ready_pods_time_out_on_one_node(shop):
    time_out(shop, 1)


@fault("cart", "service_routing", "service/cart", "offers port 9090, but its callers use 7070")
def service_edited_after_its_only_caller(shop):
    service = shop.get("Service", "cart")
    service["spec"]["ports"] = [{"port": 9090, "targetPort": "main"}]
    shop.edited(service, 5, spec=["ports"])


@fault("web", "address", "configmap/links", "may not use it yet", decisive=False)
def wrong_address_that_no_pod_has_read(shop):
    shop.set_container("web", env=[], envFrom=[{"configMapRef": {"name": "links"}}])
    shop.edited(shop.add("ConfigMap", "links", data={"CART_ADDR": "cart:7071"}), 5, data=["CART_ADDR"])
