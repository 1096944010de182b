apiVersion: apps/v1
kind: DaemonSet
metadata: {name: plugin}
spec:
  selector: {matchLabels: {app: plugin}}
  template:
    metadata: {labels: {app: plugin}}
    spec:
      nodeSelector: {storage: "ssd"}
      containers: [{name: main, image: registry.example/app:1}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: label}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: label
      containers: [{name: label, image: registry.example/kubectl:1, args: [label, node, --all, storage=ssd]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: label}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: ServiceAccount, name: label, namespace: default}]
