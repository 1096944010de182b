apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: {name: case-1}
spec: {minAvailable: 1}
---
apiVersion: extensions/v1beta1
kind: Deployment
metadata: {name: case-2}
