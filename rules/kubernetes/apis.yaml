# Who installs the common API groups that are not built into Kubernetes.
apiVersion: preflight/v1
kind: RulePack
name: apis

apis:
- {group: monitoring.coreos.com, installedBy: prometheus-operator or kube-prometheus-stack, builtInto: openshift}
- {group: [cert-manager.io, acme.cert-manager.io], installedBy: "cert-manager, whose chart needs `crds.enabled=true`"}
- {group: gateway.networking.k8s.io, installedBy: the Gateway API bundle}
- {group: [snapshot.storage.k8s.io, groupsnapshot.storage.k8s.io], installedBy: external-snapshotter}
- {group: autoscaling.k8s.io, installedBy: the Vertical Pod Autoscaler}
- {group: keda.sh, installedBy: KEDA}
- {group: [karpenter.sh, karpenter.k8s.aws], installedBy: Karpenter}
- {group: external-secrets.io, installedBy: the External Secrets Operator}
- {group: secrets-store.csi.x-k8s.io, installedBy: the Secrets Store CSI driver}
- {group: bitnami.com, installedBy: sealed-secrets}
- {group: "*.istio.io", installedBy: Istio's base chart}
- {group: traefik.io, installedBy: "Traefik, which k3s bundles"}
- {group: traefik.containo.us, installedBy: Traefik before version 3; later ones serve `traefik.io`}
- {group: cilium.io, installedBy: Cilium's operator when it starts}
- {group: metallb.io, installedBy: MetalLB}
- {group: argoproj.io, installedBy: "Argo CD, Argo Rollouts or Argo Workflows, each its own kinds"}
- {group: "*.toolkit.fluxcd.io", installedBy: Flux}
- {group: helm.cattle.io, installedBy: k3s and RKE2}
- {group: [kyverno.io, "*.kyverno.io"], installedBy: Kyverno}
- {group: constraints.gatekeeper.sh, installedBy: "Gatekeeper, from a ConstraintTemplate", definedBy: ConstraintTemplate}
- {group: "*.gatekeeper.sh", installedBy: Gatekeeper}
- {group: velero.io, installedBy: Velero}
- {group: opentelemetry.io, installedBy: the OpenTelemetry operator}
- group: [route.openshift.io, security.openshift.io, apps.openshift.io, build.openshift.io, image.openshift.io, project.openshift.io, template.openshift.io, user.openshift.io, authorization.openshift.io]
  installedBy: OpenShift only
  builtInto: openshift
  aggregated: true
  coreKinds: [Build, BuildConfig, ClusterResourceQuota, DeploymentConfig, Group, ImageStream, ImageStreamTag, OAuthClient, Project, ProjectRequest, Route, SecurityContextConstraints, Template, User]
- {group: operators.coreos.com, installedBy: the Operator Lifecycle Manager, builtInto: openshift}
- {group: "*.volcano.sh", installedBy: Volcano}
- {group: kueue.x-k8s.io, installedBy: Kueue}
- {group: kubeflow.org, installedBy: Kubeflow's operators}
- {group: serving.kserve.io, installedBy: KServe}
- {group: [kubevirt.io, "*.kubevirt.io"], installedBy: KubeVirt}
- {group: elbv2.k8s.aws, installedBy: the AWS Load Balancer Controller}
- {group: [cloud.google.com, networking.gke.io, monitoring.googleapis.com], installedBy: GKE, builtInto: gke}
- {group: ceph.rook.io, installedBy: the Rook operator}
- {group: csi.ceph.io, installedBy: the Ceph CSI operator}
- group: ["*.config.k8s.io", config.kubernetes.io, kubeadm.k8s.io, audit.k8s.io, apiserver.k8s.io,
    controller-runtime.sigs.k8s.io, kind.x-k8s.io, k3d.io, eksctl.io, k0sctl.k0sproject.io, skaffold,
    kpt.dev, backstage.io, troubleshoot.sh, kuttl.dev, chainsaw.kyverno.io, cli.kyverno.io,
    test.gatekeeper.sh, scorecard.operatorframework.io, preflight]
  installedBy: nobody
  local: true
