apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: disks}
rules:
- {apiGroups: [""], resources: [persistentvolumes], verbs: [list, watch]}
- {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [list, watch, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: disks}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: disks}
subjects: [{kind: ServiceAccount, name: default, namespace: kube-system}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: disks, namespace: kube-system}
spec:
  selector: {matchLabels: {app: disks}}
  template:
    metadata: {labels: {app: disks}}
    spec:
      containers: [{name: attacher, image: registry.example/csi-attacher:v4.7.0}]
