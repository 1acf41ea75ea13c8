apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sre-bot
  namespace: sre-bot
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow # A Slack outage must not block a node drain.
  selector:
    matchLabels:
      app.kubernetes.io/name: sre-bot
