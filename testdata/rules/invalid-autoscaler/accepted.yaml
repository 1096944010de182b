apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: case-1}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2
  maxReplicas: 2
  metrics:
