apiVersion: v1
kind: Secret
metadata:
  name: token
  annotations:
    helm.sh/hook: {{ .Values.hook }}
    helm.sh/hook-delete-policy: {{ .Values.policy }}
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: web
      image: registry.example/web:1
      envFrom: [{secretRef: {name: token}}]
