# Images that their owners have taken down. One that only redirects, as k8s.gcr.io does, is not here.
apiVersion: preflight/v1
kind: RulePack
name: registries

retiredRegistries:
- prefix: gcr.io/kubebuilder/
  successor: quay.io/brancz/kube-rbac-proxy
  why: Kubebuilder's images were removed in March 2026
- prefix: gcr.io/kubernetes-helm/
  successor: ghcr.io/helm/tiller
  why: Helm 2's images were removed in August 2021
