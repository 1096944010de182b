apiVersion: v1
kind: ConfigMap
metadata: {name: x}
---
apiVersion: v1
kind: Secret
metadata: {name: x}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: x, namespace: other}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: x, annotations: {helm.sh/hook: pre-install}}
