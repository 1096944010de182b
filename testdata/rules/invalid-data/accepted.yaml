apiVersion: v1
kind: Secret
metadata: {name: case-1}
type: kubernetes.io/tls
data: {tls.crt: "", tls.key: ""}
