---
apiVersion: preflight/v1
kind: ClusterFacts
nodePools:
- {name: gpu, labels: {nvidia.com/gpu.present: "true"}}
---
apiVersion: v1
kind: Node
metadata:
  name: cpu
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}
status:
  allocatable: {cpu: 4, memory: 8Gi}
  nodeInfo: {kubeletVersion: v1.33.1, containerRuntimeVersion: "containerd://2.0.5", osImage: Debian GNU/Linux 13}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu
  labels: {kubernetes.io/os: linux, kubernetes.io/arch: amd64}
spec: {taints: [{key: nvidia.com/gpu, value: "yes", effect: NoSchedule}]}
status:
  allocatable: {cpu: 4, memory: 8Gi, nvidia.com/gpu: 2}
  nodeInfo: {kubeletVersion: v1.33.1, containerRuntimeVersion: "containerd://2.0.5", osImage: Debian GNU/Linux 13}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      containers: [{name: main, image: registry.example/app:1, resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {labelSelector: {matchLabels: {app: db}}, topologyKey: kubernetes.io/hostname}
      containers: [{name: main, image: registry.example/app:1}]
  replicas: 2
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: one, namespace: monitoring}
spec:
  selector: {matchLabels: {app: one}}
  template:
    metadata: {labels: {app: one}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: registry.example/app:1, ports: [{containerPort: 9100}]}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: two, namespace: monitoring}
spec:
  selector: {matchLabels: {app: two}}
  template:
    metadata: {labels: {app: two}}
    spec:
      hostNetwork: true
      containers: [{name: main, image: registry.example/app:1, ports: [{containerPort: 9100}]}]
