label: Kubernetes
settings:
  SRE_KUBERNETES_NAMESPACES: >-
    The namespaces that may be read, separated by commas. `*` and patterns such as `team-*` work.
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
  `list` on the kinds that k8s/rbac.yaml names, and `get` on `pods/log`. Only pods are required: any other kind that
  is forbidden is reported as not checked. Secrets are never read. Of environment values, only the host and port of
  an address are shown.
tested: >-
  Real API server, controller manager, scheduler (1.34) and Helm. Stand-in for the kubelet, pod logs, Gateway routes,
  Argo and Flux.

# The read operations are listed in kubernetes/resources.py.
url: ${SRE_KUBERNETES_URL}
