# What the scheduler and the workload controllers say. The phrases are Kubernetes' own.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-scheduler

symptoms:
- match:
  - 'didn''t match Pod''s node affinity'
  - 'didn''t match node selector'
  level: broad
  cause: nodes lack the labels that the pod selects
  help: label the nodes that should run it, or change its `nodeSelector` or node affinity
  fields: [nodeSelector, nodeAffinity]
  foreseenBy: [unschedulable-pod]
- match:
  - 'had untolerated taint {{key}:'
  - 'had taint {{key}:'
  unless:
  - 'node-role.kubernetes.io/'
  - 'node.kubernetes.io/not-ready'
  - 'node.cloudprovider.kubernetes.io/uninitialized'
  cause: 'the pod does not tolerate the taint `{key}`'
  help: 'add a toleration for `{key}`, or take the taint off a node'
  fields: [tolerations]
  foreseenBy: [unschedulable-pod]
- match: 'taint {node-role.kubernetes.io/{role}:'
  level: broad
  cause: 'the pod does not tolerate the taint `node-role.kubernetes.io/{role}`'
  help: add a worker or a toleration; on a cluster of one node, take the taint off
  fields: [tolerations]
  foreseenBy: [unschedulable-pod]
- match:
  - 'had untolerated taint(s)'
  - 'had taints that the pod didn''t tolerate'
  level: broad
  cause: the pod does not tolerate the nodes' taints
  help: add a toleration, or take the taint off a node
  fields: [tolerations]
  foreseenBy: [unschedulable-pod]
- match: 'taint {node.kubernetes.io/not-ready'
  cause: nodes are not ready, which on a new cluster means that no network plugin runs yet
  help: install the network plugin, or find out why its pods do not run
  fields: [tolerations]
- match: 'taint {node.cloudprovider.kubernetes.io/uninitialized'
  cause: no cloud controller manager has initialised the nodes
  help: install the cloud's controller manager, which must itself tolerate that taint
  fields: [tolerations]
- match: 'Insufficient {vendor}/{name}'
  unless: 'devices.kubevirt.io/kvm'
  cause: >-
    no node has a free `{vendor}/{name}`: all are in use, or the device plugin that offers them is
    not running
  help: >-
    look for `{vendor}/{name}` under the nodes' `Allocatable`; if it is missing or 0, diagnose the
    device plugin's log
  fields: [resources]
  foreseenBy: [unschedulable-pod]
- match: 'Insufficient cpu'
  given:
  - 'nodes are available'
  - 'FailedScheduling'
  cause: nodes have too little unreserved CPU for the pod's request
  help: lower the request, or add or free a node
  fields: [requests]
  foreseenBy: [unschedulable-pod]
- match: 'Insufficient memory'
  given:
  - 'nodes are available'
  - 'FailedScheduling'
  cause: nodes have too little unreserved memory for the pod's request
  help: lower the request, or add or free a node
  fields: [requests]
  foreseenBy: [unschedulable-pod]
- match: 'Insufficient ephemeral-storage'
  given:
  - 'nodes are available'
  - 'FailedScheduling'
  cause: nodes have too little unreserved local disk space for the pod's request
  help: lower the request, or add or free a node
  fields: [requests]
  foreseenBy: [unschedulable-pod]
- match: 'Insufficient hugepages-{size}'
  cause: 'nodes have too few huge pages of {size}'
  help: reserve huge pages on the nodes, and restart their kubelets
  fields: [resources]
  foreseenBy: [unschedulable-pod]
- match: 'Too many pods'
  given: 'nodes are available'
  cause: nodes already run as many pods as their kubelet allows
  help: raise the kubelet's `maxPods`, or add a node
- match: 'didn''t have free ports for the requested pod ports'
  cause: another pod holds the same host port
  help: >-
    change the port, or remove the other pod; with `hostNetwork` each `containerPort` is a host
    port
  fields: [hostPort, ports]
  foreseenBy: [host-port-taken]
- match:
  - 'didn''t match pod anti-affinity rules'
  - 'didn''t satisfy existing pods anti-affinity rules'
  cause: pod anti-affinity leaves no node
  help: run fewer replicas, add nodes, or make the rule a preference
  fields: [podAntiAffinity]
  foreseenBy: [unschedulable-pod]
- match: 'didn''t match pod affinity rules'
  cause: no node runs a pod that this one must be beside
  help: start that pod first, or relax the affinity
  fields: [podAffinity]
- match: 'didn''t match pod topology spread constraints'
  cause: the topology spread constraints leave no node
  help: 'label the nodes with the `topologyKey`, or set `whenUnsatisfiable: ScheduleAnyway`'
  fields: [topologySpreadConstraints]
  foreseenBy: [unschedulable-pod]
- match: 'node(s) were unschedulable'
  cause: nodes are cordoned
  help: '`kubectl uncordon` one'
  foreseenBy: [unschedulable-pod]
- match: 'no nodes available to schedule pods'
  cause: the cluster has no nodes
  help: add a node, and see that its kubelet registers
- match: 'pod has unbound immediate PersistentVolumeClaims'
  level: broad
  cause: a claim of the pod has no volume
  help: '`kubectl describe pvc` says why none was provisioned'
  fields: [claimName]
  foreseenBy: [missing-reference]
- match: 'persistentvolumeclaim {name} not found'
  cause: 'the PersistentVolumeClaim `{name}` does not exist'
  help: create it in the pod's namespace, or correct the name
  fields: [claimName]
  foreseenBy: [missing-reference]
- match:
  - 'had volume node affinity conflict'
  - 'didn''t match PersistentVolume''s node affinity'
  cause: the pod's volume lives on a node or in a zone where the pod cannot run
  help: >-
    let the pod run there, or use a StorageClass with `volumeBindingMode: WaitForFirstConsumer`
  fields: [claimName]
- match:
  - 'didn''t find available persistent volumes to bind'
  - 'did not have enough free storage'
  cause: no node has a free volume, or room for one
  help: create a PersistentVolume, or give the storage driver capacity on a node
  fields: [claimName]
- match: 'no persistent volumes available for this claim and no storage class is set'
  cause: a claim names no StorageClass, and the cluster has no default one
  help: set `storageClassName`, or mark a class as the default
  fields: [claimName]
- match: 'storageclass.storage.k8s.io {name} not found'
  cause: 'the StorageClass `{name}` does not exist'
  help: create it, or name another in the claim
  fields: [claimName]
  foreseenBy: [missing-reference]
- match: 'waiting for a volume to be created* external provisioner {name}'
  level: broad
  cause: 'the provisioner `{name}` has not made the volume; its controller may not be running'
  help: check the driver's controller pod, and diagnose its log
  fields: [claimName]
- match: '{name} 0 0 0 0 0 {key}={value}'
  # These are meant to idle on most clusters.
  unless:
  - 'mps.capable'
  - 'gpu.deploy.mig-manager'
  - 'kubernetes.io/os=windows'
  cause: >-
    the DaemonSet `{name}` has 0 desired pods: no node that it tolerates has the label
    `{key}={value}`
  help: >-
    label the nodes, or install what labels them, such as Node Feature Discovery; or change the
    selector
- match: '{name} 0 0 0 0 0 <none>'
  cause: >-
    the DaemonSet `{name}` has 0 desired pods: its node affinity or the nodes' taints leave it no
    node
  help: >-
    label the nodes, or install what labels them, such as Node Feature Discovery; or change the
    selector
- match:
  - 'Desired Number of Nodes Scheduled: 0'
  - 'desiredNumberScheduled: 0'
  cause: >-
    a DaemonSet has 0 desired pods: no node has the labels that it selects, or it tolerates none
    that has
  help: >-
    label the nodes, or install what labels them, such as Node Feature Discovery; or change the
    selector
- match: 'BackoffLimitExceeded'
  level: state
  cause: its pods failed more often than `backoffLimit` allows
  help: read the log of one of its pods
- match: 'Job was active longer than specified deadline'
  level: state
  cause: a Job ran longer than its `activeDeadlineSeconds`
  help: read the log of one of its pods, or allow more time
- match: '{pod} 0/{all} Pending'
  level: state
  cause: 'the pod `{pod}` is waiting for a node'
  help: 'diagnose `kubectl describe pod {pod}`, which has the scheduler''s reason'

recoveries:
# In `kubectl describe`, where the events are of one pod and the column before names the speaker.
- failure: 'Warning FailedScheduling'
  success: 'default-scheduler Successfully assigned'
