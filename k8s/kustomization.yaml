apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - rbac.yaml
  - deployment.yaml
images:
  - name: sre-bot
    newName: registry.example.com/sre-bot # Where you pushed the image.
    newTag: 0.1.0
# For several replicas on PostgreSQL:
# components:
#   - replicas
