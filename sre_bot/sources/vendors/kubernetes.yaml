label: Kubernetes
settings:
  SRE_KUBERNETES_NAMESPACES: The namespaces that may be read, separated by commas.
  KUBECONFIG:
    description: >-
      A kubeconfig; exec plugins work. Without it a pod uses its service account, and anything else uses
      `~/.kube/config`.
    optional: true
  SRE_KUBERNETES_CONTEXT: {description: "The kubeconfig's context, if not the current one.", optional: true}
  SRE_KUBERNETES_URL: {description: An API server to use unless a context is named., optional: true}
  SRE_KUBERNETES_TOKEN: {description: The bearer token for that server., optional: true}
  SRE_KUBERNETES_ENVIRONMENT:
    description: The environment of workloads whose labels and namespace name none.
    optional: true
permissions: >-
  In each namespace, `list` on pods, events, deployments, stateful sets, daemon sets, replica sets and
  controller revisions, and `get` on `pods/log`; `list` on nodes. k8s/rbac.yaml grants exactly this.
  Secrets are never read, and no table holds environment values or annotations.
tested: Against a real API server (1.34), and a stand-in for pod logs.

url: ${SRE_KUBERNETES_URL}
operations:
  - GET /api/v1/nodes
  - GET /api/v1/namespaces/{namespace}/pods
  - GET /api/v1/namespaces/{namespace}/pods/{pod}/log
  - GET /api/v1/namespaces/{namespace}/events
  - GET /apis/apps/v1/namespaces/{namespace}/deployments
  - GET /apis/apps/v1/namespaces/{namespace}/statefulsets
  - GET /apis/apps/v1/namespaces/{namespace}/daemonsets
  - GET /apis/apps/v1/namespaces/{namespace}/replicasets
  - GET /apis/apps/v1/namespaces/{namespace}/controllerrevisions
