# Each key becomes an environment variable. Keep your filled-in copy out of version control.
apiVersion: v1
kind: Secret
metadata:
  name: sre-bot
  namespace: sre-bot
stringData:
  SLACK_BOT_TOKEN: xoxb-replace-me
  SLACK_APP_TOKEN: xapp-replace-me
  SRE_ALERT_CHANNELS: "#alerts"
  SRE_KUBERNETES_NAMESPACES: default # Each needs a RoleBinding; see rbac.yaml.
  # ANTHROPIC_API_KEY: replace-me
  # PROMETHEUS_URL: http://prometheus-operated.monitoring:9090
  # ALERTMANAGER_URL: http://alertmanager-operated.monitoring:9093
  # SRE_DATABASE_URL: postgresql://sre_bot:replace-me@postgres.example.com/sre_bot
