apiVersion: v1
kind: Namespace
metadata:
  name: own
  labels: {pod-security.kubernetes.io/enforce: baseline}
---
apiVersion: v1
kind: Pod
metadata: {name: x}
spec:
  containers:
    - name: app
      image: app:1
      securityContext: {capabilities: {add: [NET_ADMIN]}}
