{{- $config := .Values.config | default dict -}}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "sre-bot.metadata" . | nindent 2 }}
data:
  sre-bot.yaml: {{ ternary $config (toYaml $config) (kindIs "string" $config) | toJson }}
  {{- range $name, $text := .Values.files }}
  {{ include "sre-bot.fileKey" $name }}: {{ $text | toJson }}
  {{- end }}
{{- with .Values.secrets }}
---
apiVersion: v1
kind: Secret
metadata: {{- include "sre-bot.metadata" $ | nindent 2 }}
data:
  {{- range $name, $value := . }}
  {{ $name | quote }}: {{ $value | b64enc | quote }}
  {{- end }}
{{- end }}
