apiVersion: apps/v1
kind: Deployment
metadata: {{- include "sre-bot.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    {{- if .Values.postgres }}
    type: RollingUpdate
    {{- if lt (int .Values.replicas) 10 }}
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
    {{- else }}
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1} # Slack would give an eleventh pod no socket.
    {{- end }}
    {{- else }}
    type: Recreate # Two pods must never share the SQLite files.
    {{- end }}
  selector:
    matchLabels: {{- include "sre-bot.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "sre-bot.labels" . | fromYaml) (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      annotations:
        # Settings are read at start, so a change must restart the pods.
        checksum/settings: {{ include (print .Template.BasePath "/config.yaml") . | sha256sum }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      serviceAccountName: {{ include "sre-bot.name" . }}
      automountServiceAccountToken: {{ not (empty (include "sre-bot.namespaces" .)) }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      {{- with (.Values.image).pullSecrets | default list | compact }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ . | quote }}
        {{- end }}
      {{- end }}
      {{- range $key := list "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $key }}
      {{ $key }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
      {{- if .Values.postgres }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "sre-bot.selector" . | nindent 14 }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: sre-bot
          image: {{ include "sre-bot.image" . | quote }}
          imagePullPolicy: {{ (.Values.image).pullPolicy }}
          args: [run]
          envFrom:
            - secretRef:
                name: {{ include "sre-bot.secret" . }}
          # These win over the Secret, which may have been made from a laptop's .env.
          env:
            - {name: SRE_CONFIG, value: /etc/sre-bot/config/sre-bot.yaml}
            - {name: SRE_DATA_DIR, value: /data}
            - {name: SRE_HTTP_HOST, value: 0.0.0.0}
            - {name: SRE_HTTP_PORT, value: "8080"}
            - {name: SRE_KUBERNETES_NAMESPACES, value: {{ include "sre-bot.namespaces" . | quote }}}
            {{- if .Values.postgres }}
            # Named here so that a pod without it fails to start instead of using a SQLite of its own.
            - name: SRE_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: {{ include "sre-bot.secret" . }}, key: SRE_DATABASE_URL}
            {{- end }}
            {{- range $name, $value := .Values.env }}
            - {name: {{ $name | quote }}, value: {{ $value | toJson }}}
            {{- end }}
          ports:
            - name: http
              containerPort: 8080
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: config, mountPath: /etc/sre-bot/config, readOnly: true}
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: config
          configMap:
            name: {{ include "sre-bot.name" . }}
            items:
              - {key: sre-bot.yaml, path: sre-bot.yaml}
              {{- range $name, $_ := .Values.files }}
              - {key: {{ include "sre-bot.fileKey" $name }}, path: {{ $name | quote }}}
              {{- end }}
        - name: data
          {{- if .Values.postgres }}
          emptyDir: {}
          {{- else }}
          persistentVolumeClaim:
            claimName: {{ include "sre-bot.name" . }}
          {{- end }}
        - name: tmp
          emptyDir:
            sizeLimit: 256Mi
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
{{- if not .Values.postgres }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {{- include "sre-bot.metadata" . | nindent 2 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  {{- with (.Values.persistence).storageClass }}
  storageClassName: {{ . | quote }}
  {{- end }}
  resources:
    requests:
      storage: {{ (.Values.persistence).size }}
{{- end }}
{{- if gt (int .Values.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "sre-bot.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow # A Slack outage must not block a node drain.
  selector:
    matchLabels: {{- include "sre-bot.selector" . | nindent 6 }}
{{- end }}
