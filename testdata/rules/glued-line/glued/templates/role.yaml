apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: demo
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs:
      - watch
      {{- if .Values.write -}}
      - update
      {{- end }}
