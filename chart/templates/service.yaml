{{- if or (.Values.service).enabled (.Values.serviceMonitor).enabled }}
apiVersion: v1
kind: Service
metadata: {{- include "sre-bot.metadata" . | nindent 2 }}
spec:
  selector: {{- include "sre-bot.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- end }}
{{- if (.Values.serviceMonitor).enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "sre-bot.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "sre-bot.labels" . | fromYaml) (.Values.serviceMonitor.labels | default dict) | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "sre-bot.selector" . | nindent 6 }}
  endpoints:
    - {port: http, path: /metrics}
{{- end }}
