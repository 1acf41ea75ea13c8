# Faults that `sre.problems` names. Each is picked by its kind, and its title is the problem's own summary.
# The kinds image, memory and crash are in the other files. The last three here are read from a crash's log.
playbooks:
  - kind: scheduling
    in_changes: requests|node.?selector|affinity|tolerat|topology|scheduler|host.?port
    raised: cpu|memory|replicas
    immediate:
      - text: Correct the constraint of {service} that no node meets, or add a node that meets it.
        command: "{kubectl} describe pod {pod}"
    checks:
      - text: Compare it with the nodes' labels, taints and free room.
        command: "{kubectl} describe nodes"
    durable: Keep spare room in the cluster, and alert on pods that stay Pending.

  - kind: cordon
    immediate:
      - text:
          - "Find out why the nodes were cordoned. If that work is over, uncordon them, starting with `{node}`."
          - Find out why the nodes were cordoned. If that work is over, uncordon them.
        command: "{kubectl} uncordon {node}"
    checks:
      - text: See which nodes are cordoned.
        command: "{kubectl} get nodes"
    durable: Cordon one node at a time, and only while the others have room.

  - kind: scheduler
    immediate:
      - text: >-
          Bring the cluster's scheduler back, or call your provider. Restart and deploy nothing until then, since new
          pods would get no node.
        command: "{kubectl} get lease kube-scheduler --namespace kube-system -o yaml"
    durable: Run the scheduler on several control-plane nodes, and alert on pods that stay Pending.

  - kind: namespace_quota
    in_changes: requests|limits|replicas|quota
    raised: cpu|memory|replicas
    immediate:
      - text: "Raise `{object}` or free some of it. Do not restart {service}: its new pods would be refused."
        command: "{kubectl} describe {object}"
    durable: Leave room in the quota for a rollout's extra pods, and alert before it is full.

  - kind: admission
    in_changes: security.?context|privileged|limits|requests|priority|runtime.?class|host(path|network|pid)
    immediate:
      - text: Make the pods of {service} meet the rule that refuses them, or have its owner mend the rule.
        command: "{kubectl} get events --field-selector reason=FailedCreate"
    durable: Check manifests against the cluster's rules before they ship, with a server-side dry run.

  - kind: webhook
    immediate:
      - text: >-
          Mend the webhook's own pods or its certificate. Restart and deploy nothing until then, since new pods would
          be refused. Removing the webhook would let pods in unchecked.
        command: "{kubectl} get validatingwebhookconfigurations,mutatingwebhookconfigurations"
    durable: Run the webhook on several nodes, and leave its own namespace out of its rules.

  - kind: service_account
    in_changes: service.?account
    immediate:
      - text: "Restore `{object}` with its bindings, or correct its name in {service}."
        command: "{kubectl} get serviceaccounts"
    durable: Ship a service account with the workload that uses it.

  - kind: missing_config
    in_changes: \benv|secret|config.?map|volume
    immediate:
      - text: "Restore what {service} expects of `{object}`, or correct the reference. Its pods then start by themselves."
        command: "{kubectl} describe pod {pod}"
    durable: Create configuration before the release that needs it, and remove it only after the last one.

  - kind: start_command
    in_changes: command|entrypoint|\bargs\b|\bimage|security.?context|lifecycle|mount
    immediate:
      - text: Correct the command, the image or the security settings of {service}, so that its container can start.
        command: "{kubectl} describe pod {pod}"
    durable: Start each image once in the pipeline, with the manifest's own command.

  - kind: probe
    knock_on: true
    in_changes: probe|health|\bports?\b
    immediate:
      - text: Read what {service} logged, to see whether it is serving. If it is, correct the probe.
        command: ["{kubectl} logs {pod} -c {container} --tail 100", "{kubectl} logs {pod} --tail 100"]
      - text: Compare the probe's port, protocol, path and timing with what the program does.
        command: "{kubectl} describe pod {pod}"
    checks:
      - text: See which probe fails, and how often.
        command: "{kubectl} describe pod {pod}"
    durable: Give a slow start a startup probe, and keep dependencies out of the liveness probe.

  - kind: not_ready
    knock_on: true
    vague: true
    in_changes: init|readiness|gate|finalizer
    immediate:
      - text: Read what the pods of {service} are waiting for.
        command: ["{kubectl} logs {pod} -c {container} --tail 100", "{kubectl} describe pod {pod}"]

  - kind: not_listening
    knock_on: true
    vague: true
    in_changes: command|\bargs\b|listen|bind|\bports?\b|\bimage
    immediate:
      - text: Read where {service} says it listens. That must be the Service's target port, and not only on localhost.
        command: "{kubectl} logs {pod} -c {container} --tail 100"
    durable: Give it a readiness probe on the port that it serves.

  - kind: volume
    in_changes: volume|claim|storage
    immediate:
      - text: Mend the claim or the volume of {service}. Do not delete a claim that has been bound, or its data may go too.
        command: ["{kubectl} describe {object}", "{kubectl} describe pod {pod}"]
    checks:
      - text: Compare the claims with the volumes and storage classes.
        command: "{kubectl} get pvc,pv,storageclass"
    durable: Alert on claims that stay Pending.

  - kind: mount
    in_changes: volume|claim|storage|mount
    immediate:
      - text: >-
          Find what keeps the volume from the node. If another node holds it, be sure that the pod there has stopped
          before you detach it, since two writers can corrupt it.
        command: "{kubectl} describe pod {pod}"
    durable: Alert on volumes that fail to attach, and replace the pods of a single-node volume with `Recreate`.

  - kind: eviction
    builds_up: true
    in_changes: ephemeral|empty.?dir|requests|memory|log.?level
    immediate:
      - text: Read what ran short before the evicted pod is cleaned up. Then let {service} request and use as much as it needs.
        command: "{kubectl} describe pod {pod}"
    durable: Set requests from measured use, and limit what is written to local disk.

  - kind: pod_network
    immediate:
      - text: Check the network plugin and the free addresses on the nodes where {service} was placed.
        command: "{kubectl} describe pod {pod}"
    durable: Alert on the network plugin's pods, and before the pods' address range is full.

  - kind: node
    immediate:
      - text: "Save the state and events of `{node}`, before it is restarted or replaced."
        command: "{kubectl} describe node {node}"
      - text: If the other nodes have room, cordon it and move its pods. A pod with a local volume cannot move.
        command: "{kubectl} cordon {node}"
    checks:
      - text: See what else is on it.
        command: "{kubectl} get pods --all-namespaces --field-selector spec.nodeName={node}"
    durable: Spread each service over several nodes, and have failed nodes replaced automatically.

  - kind: node_path
    title: >-
      calls from pods on this node do not reach {value}, which are well; suspect its network, kube-proxy or DNS cache
    immediate:
      - text: "Check the network's own pods on `{node}`, and try one of those calls from a pod on another node."
        command: "{kubectl} get pods --all-namespaces --field-selector spec.nodeName={node}"
      - text: If the call works from elsewhere, cordon the node and move its pods.
    checks: Try one of those calls from a pod on another node. If it fails there too, check the cluster's DNS.
    durable: Probe Services from every node.

  - kind: node_unreached
    title: calls do not reach {value}, which are well and all on this node; suspect its network
    immediate:
      - text: "Check the network's own pods on `{node}`, and try one of those calls from a pod on it."
        command: "{kubectl} get pods --all-namespaces --field-selector spec.nodeName={node}"
      - text: If the call works only from there, cordon the node and move its pods.
    checks: From a caller, try a service on another node. If that fails too, suspect the caller's own node.
    durable: Probe Services from every node.

  - kind: scaled_to_zero
    in_changes: replicas|scaled
    immediate:
      - text:
          - "Unless it was stopped on purpose, scale {service} back to {replicas}."
          - Unless it was stopped on purpose, scale {service} up again.
        command: ["{kubectl} scale {workload} --replicas {replicas}", "{kubectl} scale {workload} --replicas 1"]
    checks: Find who or what scaled it, in the cluster's audit log or the deploy tool's history.
    durable: Alert when a service that has callers has no replicas.

  - kind: stalled_rollout
    vague: true
    immediate:
      - text: Read why the controller of {service} does not go on. If it reports nothing, check the control plane.
        command: "{kubectl} describe {workload}"

  - kind: replaced
    immediate:
      - text: Find what deletes the pods of {service}, such as a descheduler, a vertical autoscaler or a node's taint.
        command: "{kubectl} get events --sort-by .lastTimestamp"
    checks: The cluster's audit log names whoever deleted or evicted a pod.
    durable: Give it a disruption budget, and more than one replica.

  - kind: warning
    vague: true
    immediate:
      - text: "Read the events of `{object}`, to see whether they bear on this."
        command: "{kubectl} describe {object}"

  - kind: service_routing
    in_changes: selector|label|\bports?\b|protocol
    immediate:
      - text: "Correct `{object}`, so that it leads to the pods of {service}, on the port that its callers use."
        command: "{kubectl} describe {object}"
    durable: Define a Service's selector and ports from the same values as its workload, and alert on no endpoints.

  - kind: no_primary
    immediate:
      - text: >-
          Read why {service} has elected no primary. Do not label or promote a pod by hand before you know which has the
          newest data.
        command: "{kubectl} get pods --show-labels"
    durable: Alert when the Service for writes has no endpoints.

  - kind: stale_endpoints
    immediate:
      - text: Check the cluster's controller manager, which writes endpoints, and what else writes those of {service}.
        command: "{kubectl} describe {object}"
    durable: Alert on a Service that has ready pods and no endpoints.

  - kind: missing_service
    immediate:
      - text: "Restore `{object}` from the manifests of {service}."
        command: "{kubectl} get services"
    durable: Ship a Service with its workload, and protect it from pruning.

  - kind: address
    in_changes: host|addr|\burl|_url|endpoint|port
    immediate:
      - text: "Correct the address in `{object}`. Pods read it when they start."
        command: "{kubectl} get services"
    durable: Generate addresses from the Services' own names and ports.

  - kind: wrong_callee
    in_changes: host|addr|\burl|_url|endpoint
    immediate:
      - text: "Check which service that setting in `{object}` is meant to name. Pods read it when they start."
        command: "{kubectl} get services"
    durable: Generate addresses from the Services' own names and ports.

  - kind: cluster_dns
    in_changes: dns|host.?(network|alias)
    immediate:
      - text: >-
          Let {service} use the cluster's DNS: `dnsPolicy: ClusterFirst`, or `ClusterFirstWithHostNet` on the host's
          network, and no alias for a Service's name.
        command: "{kubectl} edit {workload}"
    durable: Send other zones to their servers from the cluster's DNS, not from each pod.

  - kind: network_policy
    in_changes: policy|ingress|egress|label
    immediate:
      - text: "Add a rule that allows this traffic. Deleting `{object}` could open more than is meant."
        command: "{kubectl} describe {object}"
    durable: Test a policy against the known calls, DNS included, before it is enforced.

  - kind: route
    in_changes: ingress|route|gateway|backend|\bports?\b|rules
    immediate:
      - text: "Correct `{object}`, or restore what it refers to. Its status and events say what its controller lacks."
        command: "{kubectl} describe {object}"
    durable: Probe each public route from outside after a release.

  - kind: autoscaler
    knock_on: true
    in_changes: replicas|autoscal|requests
    lowered: max.?replicas
    immediate:
      - text: If {service} is short of capacity, and what it calls can take more, raise its maximum or mend its metrics.
        command: "{kubectl} describe {object}"
    durable: Alert when an autoscaler stays at its maximum, or cannot read its metrics.

  - kind: failed_job
    knock_on: true
    vague: true
    immediate:
      - text: Save the job's log before it is cleaned up. Run it again only if it is safe to repeat.
        command: ["{kubectl} logs {pod}", "{kubectl} describe {object}"]
    durable: Alert on the time since the job last succeeded.

  - kind: gitops
    vague: true
    immediate:
      - text: "Read why `{object}` fails. Mend it in Git, since an edit in the cluster would be undone."
        command: "{kubectl} describe {object}"

  - kind: missing_workload
    immediate:
      - text: "Find out who removed the workload behind `{object}`. Unless that was meant, deploy it again."
        command: "{kubectl} describe {object}"
    checks: See whether the pods run under other labels, which the Service's selector would need.
    durable: Protect workloads from pruning, and alert on a Service that has no endpoints.

  - kind: cluster_rights
    title: "its service account lacks a permission in the cluster"
    text: User \W{1,2}\w+:\w+:[\w.-]+:\S+ cannot \w+ resource
    in_changes: service.?account|\brole|rbac
    immediate:
      - text: Grant the service account of {service} the one verb on the one resource that the error names.
        command: "{kubectl} get rolebindings -o wide"
    durable: Ship a role and its binding with the workload that needs them.

  - kind: port_taken
    title: the port that it listens on is already in use
    text: address already in use|EADDRINUSE|port \d+ (is|was) already in use
    in_changes: \bports?\b|sidecar|container \S+ added|host.?network
    immediate:
      - text: Find what else listens on that port, such as another container of the pod, and move one of them.
        command: "{kubectl} describe pod {pod}"

  - kind: file_access
    title: it may not read or write a file that it needs
    text:
      - \bEACCES\b|\bEROFS\b|read-only file ?system|permission denied\W{1,4}/
      - (/\w|\bfile|dir(ectory)?\b|\bopen|\bwrit(e|ing)|\bch(own|mod)).{0,200}\b(permission denied|operation not permitted)
    in_changes: security.?context|run.?as|fs.?group|read.?only|mount|volume|^USER\s|chown|chmod
    immediate:
      - text: Compare the user that {service} runs as with the owner of that path, and see if it is mounted read-only.
        command: "{kubectl} describe pod {pod}"
    checks:
      - text: Compare the user that {service} runs as with the owner of that path.
        command: "{kubectl} describe pod {pod}"
      - If the path is read-only and nobody made it so, read the kernel's log. It does that to a failing disk.
