{{- /* Refuses values that would install and then fail, or lose data. */ -}}
{{- if not (.Values.image).repository }}
  {{- fail "set image.repository to where you pushed the image" }}
{{- end }}
{{- if eq (empty .Values.existingSecret) (empty .Values.secrets) }}
  {{- fail "give the Slack tokens in exactly one of existingSecret and secrets" }}
{{- end }}
{{- if and (gt (int .Values.replicas) 1) (not .Values.postgres) }}
  {{- fail "replicas cannot share SQLite; set postgres=true, and put SRE_DATABASE_URL in the Secret" }}
{{- end }}
{{- if gt (int .Values.replicas) 10 }}
  {{- fail "replicas can be at most 10, which is Slack's limit on an app's sockets" }}
{{- end }}
{{- if not (or .Values.postgres (.Values.persistence).size) }}
  {{- fail "SQLite needs persistence.size, such as 5Gi" }}
{{- end }}
{{- if and .Values.postgres .Values.secrets (not .Values.secrets.SRE_DATABASE_URL) }}
  {{- fail "postgres needs secrets.SRE_DATABASE_URL" }}
{{- end }}
{{- range without (.Values.namespaces | default list) "" "*" }}
  {{- if contains "*" . }}
    {{- fail (printf "RBAC cannot grant the pattern %s; list the namespaces, or give \"*\" for all" .) }}
  {{- else if not (regexMatch "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$" .) }}
    {{- fail (printf "%q is not the name of a namespace; list them as in --set 'namespaces={shop,payments}'" .) }}
  {{- end }}
{{- end }}
{{- range $name, $_ := .Values.env }}
  {{- if has $name (list "SRE_CONFIG" "SRE_DATA_DIR" "SRE_HTTP_HOST" "SRE_HTTP_PORT" "SRE_KUBERNETES_NAMESPACES") }}
    {{- fail (printf "take %s out of env: the chart sets it" $name) }}
  {{- else if and $.Values.postgres (eq $name "SRE_DATABASE_URL") }}
    {{- fail "move SRE_DATABASE_URL from env to the Secret" }}
  {{- end }}
{{- end }}
{{- range $name, $_ := .Values.files }}
  {{- if eq $name "sre-bot.yaml" }}
    {{- fail "give sre-bot.yaml as config, not under files" }}
  {{- else if or (ne $name (clean $name)) (regexMatch "^(/|[.][.]|[.]$)" $name) }}
    {{- fail (printf "files: %q must be a file's path below sre-bot.yaml's folder, such as runbooks/db.md" $name) }}
  {{- end }}
{{- end }}
{{- range .Values.extraVolumes }}
  {{- if has .name (list "config" "data" "tmp") }}
    {{- fail (printf "extraVolumes: the chart has its own volume named %s; choose another name" .name) }}
  {{- end }}
{{- end }}
