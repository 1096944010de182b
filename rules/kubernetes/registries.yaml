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
- prefix: gcr.io/cloud-provider-vsphere/csi/
  successor: registry.k8s.io/csi-vsphere
  why: &vsphere vSphere's project there was deleted in September 2024
- prefix: gcr.io/cloud-provider-vsphere/
  successor: registry.k8s.io/cloud-pv-vsphere/cloud-provider-vsphere
  why: *vsphere
- prefix: gcr.io/tekton-releases/
  successor: ghcr.io/tektoncd
  why: Tekton closed it in July 2025
- prefix: gcr.io/spark-operator/spark
  except: "*/spark-operator:*"
  successor: docker.io/library/spark
  why: these images of Spark were removed in October 2023
- prefix: docker.pkg.github.com/
  successor: ghcr.io
  why: GitHub closed it in February 2025
- prefix: registry.centos.org/
  successor: quay.io/centos
  why: CentOS closed it in May 2023
# `latest` stayed for some, and the images of older systems were not moved.
- prefix: [bitnami/, docker.io/bitnami/, registry-1.docker.io/bitnami/]
  only: "*:*.*"
  except: ["*/sealed-secrets*", "*/charts-syncer*", "*/minideb*", "*@sha256:*", "*-debian-8*", "*-debian-9*", "*-debian-10*", "*-centos-7*", "*-ol-7*"]
  successor: docker.io/bitnamilegacy
  why: Bitnami moved the tags that name a version in September 2025, and no longer updates them
