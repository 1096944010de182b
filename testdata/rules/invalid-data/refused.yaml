apiVersion: v1
kind: Secret
metadata: {name: case-1}
type: kubernetes.io/tls
stringData: {tls.crt: a}
---
apiVersion: v1
kind: Secret
metadata: {name: case-2}
type: kubernetes.io/dockerconfigjson
---
apiVersion: v1
kind: ConfigMap
metadata: {name: case-3}
data: {a: b}
binaryData: {a: AAEC}
