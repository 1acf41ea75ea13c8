apiVersion: apps/v1
kind: Deployment
metadata:
  name: sre-bot
  namespace: sre-bot
spec:
  replicas: 3
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: sre-bot
      containers:
        - name: sre-bot
          env:
            # Named here so that a pod without it fails to start instead of using a SQLite of its own.
            - name: SRE_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: sre-bot, key: SRE_DATABASE_URL}
      volumes:
        - name: data
          persistentVolumeClaim: null
          emptyDir: {}
