apiVersion: v1
kind: Pod
metadata: {name: proxy}
spec:
  containers:
  - {name: proxy, image: "gcr.io/kubebuilder/kube-rbac-proxy:v0.13.1"}
