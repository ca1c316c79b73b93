apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rollroom
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app: rollroom
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: rollroom
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: rollroom
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 60
  behavior:
    # Each pod that goes moves its clients, so shrink slowly.
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - type: Pods
          value: 1
          periodSeconds: 120
