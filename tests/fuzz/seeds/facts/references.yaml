---
apiVersion: preflight/v1
kind: ClusterFacts
complete: [Namespace, ServiceAccount, ConfigMap, Secret, RuntimeClass, PriorityClass, StorageClass]
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
---
apiVersion: v1
kind: Secret
metadata: {name: app-tls, namespace: other}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: app, namespace: shop}
spec:
  selector: {matchLabels: {app: app}}
  template:
    metadata: {labels: {app: app}}
    spec:
      serviceAccountName: app
      runtimeClassName: nvidia
      priorityClassName: urgent
      imagePullSecrets: [{name: registry}]
      containers:
      - name: main
        image: registry.example/app:1
        envFrom: [{configMapRef: {name: setings}}, {secretRef: {name: extra, optional: true}}]
        volumeMounts: [{name: tls, mountPath: /tls}]
      volumes:
      - {name: tls, secret: {secretName: app-tls}}
      - {name: unused, secret: {secretName: unused}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop}
spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Gadget, plural: gadgets}
  versions:
  - {name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: example.com/v1
kind: Gadget
metadata: {name: one}
---
apiVersion: preflight/v1
kind: ClusterFacts
apis:
  example.com/v1: {gadgets: Gadget}
  cert-manager.io/v1: null
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: updater}
spec:
  selector: {matchLabels: {app: updater}}
  template:
    metadata: {labels: {app: updater}}
    spec:
      containers:
      - name: main
        image: registry.k8s.io/nfd/node-feature-discovery:v0.17.0
        command: [nfd-topology-updater]
---
apiVersion: preflight/v1
kind: ClusterFacts
complete: [ResourceQuota]
---
apiVersion: v1
kind: Node
metadata:
  name: pool-a
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  allocatable: {cpu: 4, memory: 8Gi}
  nodeInfo: {kubeletVersion: v1.33.1-gke.1000, containerRuntimeVersion: "containerd://2.0.5", osImage: Debian GNU/Linux 13}
---
apiVersion: v1
kind: Namespace
metadata: {name: gpu}
