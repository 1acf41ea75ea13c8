{{- define "sre-bot.name" -}}
{{- ternary .Release.Name (printf "%s-sre-bot" .Release.Name) (contains "sre-bot" .Release.Name) -}}
{{- end }}

{{- define "sre-bot.selector" -}}
app.kubernetes.io/name: sre-bot
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "sre-bot.labels" -}}
{{ include "sre-bot.selector" . }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "sre-bot.metadata" -}}
name: {{ include "sre-bot.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels: {{- include "sre-bot.labels" . | nindent 2 }}
{{- end }}

{{- define "sre-bot.secret" -}}
{{- .Values.existingSecret | default (include "sre-bot.name" .) -}}
{{- end }}

{{- /* A repository may name its own tag or digest. A colon before the last slash is a registry's port. */}}
{{- define "sre-bot.image" -}}
{{- $image := .Values.image | default dict -}}
{{- if contains ":" ($image.repository | default "" | base) -}}
  {{- if $image.tag }}{{ fail "image.repository already has a tag or digest, so leave image.tag out" }}{{ end -}}
  {{- $image.repository -}}
{{- else -}}
  {{- $tag := $image.tag | default .Chart.AppVersion | trimPrefix "@" -}}
  {{- print $image.repository (ternary "@" ":" (regexMatch "^[a-z0-9]+:" $tag)) $tag -}}
{{- end -}}
{{- end }}

{{- /* Separated by commas. To Helm, --set 'namespaces={}' is a list of one empty name. */}}
{{- define "sre-bot.namespaces" -}}
{{- .Values.namespaces | default list | compact | join "," -}}
{{- end }}

{{- /* The ConfigMap's key for a file. A key cannot hold a slash or a space, but the path it is mounted at can. */}}
{{- define "sre-bot.fileKey" -}}
{{- ternary . (sha256sum .) (regexMatch "^[-._a-zA-Z0-9]+$" .) | quote -}}
{{- end }}
