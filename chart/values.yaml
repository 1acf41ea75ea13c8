image:
  repository: "" # Where you pushed the image, such as registry.example.com/sre-bot.
  tag: "" # Or a digest, as sha256:... By default, the chart's appVersion.
  pullPolicy: IfNotPresent
  pullSecrets: [] # Names of Secrets.

# sre-bot.yaml, as values or as text: --set-file config=sre-bot.yaml
config:
# Files that sre-bot.yaml names, by their paths from its folder: playbooks.yaml, runbooks/db.md. At most 1 MiB in all.
files: {}
# A folder, or a secret file such as a kubeconfig or a Vertex key:
#   extraVolumes: [{name: keys, secret: {secretName: sre-bot-keys}}]
#   extraVolumeMounts: [{name: keys, mountPath: /etc/sre-bot/keys, readOnly: true}]
extraVolumes: []
extraVolumeMounts: []

# Tokens. Each key of a Secret becomes a variable. Name your own Secret, or give the values here.
existingSecret: ""
secrets: {}
# Variables that are not secret.
env: {}

# The namespaces that the bot may read. The list makes both its RBAC and SRE_KUBERNETES_NAMESPACES.
# ["*"] is the whole cluster. With none, it gets no access to the API server.
namespaces: []
# ConfigMaps show addresses and edits. Their values are redacted like any row; turn this off if yours hold secrets.
readConfigMaps: true

# With postgres, the Secret must hold SRE_DATABASE_URL, and there is no volume. More than one replica needs it.
postgres: false
replicas: 1 # At most 10.

# The volume for SQLite. It outlives `helm uninstall`.
persistence:
  size: 5Gi
  storageClass: ""

# For Alertmanager's webhook. The bot itself needs no inbound port.
service:
  enabled: false
# For the Prometheus Operator. It turns the Service on.
serviceMonitor:
  enabled: false
  labels: {}

serviceAccount:
  annotations: {} # Such as eks.amazonaws.com/role-arn.

resources:
  requests: {cpu: 250m, memory: 768Mi}
  # Room for the bot and for runaway queries, which are stopped at 1 GB together.
  limits: {cpu: "2", memory: 2Gi}

podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
