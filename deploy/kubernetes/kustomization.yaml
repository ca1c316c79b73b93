# Set the image, the public URL and the trusted proxy below, then:
#   kubectl create secret generic rollroom --from-literal=ROLLROOM_REDIS=redis://... \
#     --from-literal=ROLLROOM_ARCHIVE=postgres://... --from-literal=ROLLROOM_API_KEY=...
#   kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - scaling.yaml
images:
  - name: rollroom
    newName: images.example.com/rollroom
    newTag: "1"
configMapGenerator:
  - name: rollroom
    literals:
      - ROLLROOM_PUBLIC_URL=https://chess.example.com
      # Where the ingress's pods are, in each address family. Otherwise all players share one address's limits.
      - ROLLROOM_TRUSTED_PROXY=10.0.0.0/8,fd00::/8
      - ROLLROOM_KEEP_GAMES=90d # 0 is for ever
      - ROLLROOM_ADMIN_LISTEN=:9090
      - ROLLROOM_DRAIN_DELAY=5s
      - ROLLROOM_LOG_FORMAT=json
