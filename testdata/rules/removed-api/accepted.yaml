apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: case-1}
spec: {minAvailable: 1}
