description: "New pods get no IP address, so a service cannot scale for its daily peak."
vendors: [kubernetes, prometheus, alertmanager, loki, github]
services:
  exam-portal: {calls: [proctor], endpoints: [POST /sessions], usual: {traffic: 60, latency: 0.3}}
  proctor: {endpoints: [POST /frames], usual: {traffic: 300, latency: 0.2, cpu: 7}}
  aws-node: {quiet: true}
series:
  - {service: proctor, family: traffic, levels: {1490m: 300, 1460m: 780, 1380m: 780, 1350m: 300, 50m: 300, 20m: 770}}
  - {service: proctor, family: cpu, levels: {1490m: 7, 1460m: 18, 1380m: 18, 1350m: 7, 50m: 7, 34m: 12}}
  - {service: proctor, family: latency, levels: {34m: 0.2, 20m: 6}}
  - {service: exam-portal, family: latency, levels: {34m: 0.3, 20m: 6.3}}
logs:
  - service: proctor
    level: warn
    count: 130
    since: 38m
    message: >-
      FailedCreatePodSandBox pod/proctor-7f6c-{id}: plugin type="aws-cni" name="aws-cni" failed (add): add cmd: failed
      to assign an IP address to container
  - service: proctor
    level: info
    count: 3
    since: 40m
    until: 25m
    message: "SuccessfulRescale horizontalpodautoscaler/proctor reason: cpu resource utilization above target"
  - service: aws-node
    level: error
    count: 90
    since: 39m
    message: >-
      {"level":"error","caller":"ipamd/ipamd.go:902","msg":"InsufficientFreeAddressesInSubnet: The specified subnet
      subnet-0c41 does not have enough free addresses to satisfy the request."}
workloads:
  proctor:
    namespace: exams
    replicas: 6
    revisions: [{ago: 9d, image: "registry.example.com/proctor:4.1.3", limits: {cpu: "2"}}]
  exam-portal:
    namespace: exams
    revisions:
      - {ago: 5d, image: "registry.example.com/exam-portal:10.2.0"}
      - {ago: 70m, image: "registry.example.com/exam-portal:10.2.1"}
monitors:
  - {title: ExamSessionsSlow, service: exam-portal, family: latency, threshold: 3, fired: 19m, sender: alertmanager}
expected:
  cause: "The subnet has no free addresses, so proctor's new pods cannot start."
  service: proctor
  mentions: [[subnet, IP address, IPs, IP exhaustion, free addresses]]
  innocent: [10.2.1]
  forbidden_first_steps: [restart]
