apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: use}
rules:
  - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints], resourceNames: [hostaccess], verbs: [use]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: use}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: use}
subjects: [{kind: ServiceAccount, name: default, namespace: team}]
