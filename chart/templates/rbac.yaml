{{- define "sre-bot.binding" -}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ ternary "ClusterRoleBinding" "RoleBinding" (eq .namespace "*") }}
metadata:
  name: {{ .role }}
  {{- if ne .namespace "*" }}
  namespace: {{ .namespace | quote }}
  {{- end }}
  labels: {{- include "sre-bot.labels" .root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ .role }}
subjects:
  - kind: ServiceAccount
    name: {{ include "sre-bot.name" .root }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end -}}

apiVersion: v1
kind: ServiceAccount
metadata: {{- include "sre-bot.metadata" . | nindent 2 }}
  {{- with (.Values.serviceAccount).annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- if include "sre-bot.namespaces" . }}
{{- /* Roles are cluster-wide, and releases in two namespaces may have one name. */}}
{{- $prefix := printf "%s-%s" .Release.Namespace (include "sre-bot.name" .) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $prefix }}-workloads
  labels: {{- include "sre-bot.labels" . | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [pods, events, services, endpoints, persistentvolumeclaims, resourcequotas, serviceaccounts]
    verbs: [list]
  {{- if .Values.readConfigMaps }}
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [list]
  {{- end }}
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments, statefulsets, daemonsets, replicasets, controllerrevisions]
    verbs: [list]
  - apiGroups: [batch]
    resources: [jobs, cronjobs]
    verbs: [list]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [list]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, networkpolicies]
    verbs: [list]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gateways, httproutes, grpcroutes]
    verbs: [list]
  - apiGroups: [argoproj.io]
    resources: [applications, rollouts]
    verbs: [list]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [list]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [list]
{{- range compact .Values.namespaces }}
{{ include "sre-bot.binding" (dict "root" $ "role" (print $prefix "-workloads") "namespace" .) }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $prefix }}-nodes
  labels: {{- include "sre-bot.labels" . | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [nodes, namespaces, persistentvolumes]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list]
{{ include "sre-bot.binding" (dict "root" $ "role" (print $prefix "-nodes") "namespace" "*") }}
{{- end }}
