apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [GET, lsit, wach]}
  - {apiGroups: [""], resources: [secrets], verbs: [use, set, patch, watch, Watch]}
