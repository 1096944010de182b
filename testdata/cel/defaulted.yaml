# Objects with few fields, and with fields set to zero: the server fills in and drops the most here.
apiVersion: v1
kind: Pod
metadata: {name: zeros, labels: {}, annotations: {a: ""}}
spec:
  hostNetwork: false
  hostPID: false
  hostIPC: false
  hostUsers: false
  shareProcessNamespace: false
  enableServiceLinks: false
  terminationGracePeriodSeconds: 0
  nodeName: ""
  nodeSelector: {}
  securityContext: {runAsUser: 0, runAsNonRoot: false, fsGroup: 0, supplementalGroups: []}
  initContainers:
  - {name: init, image: "registry.example:5000/init"}
  containers:
  - name: main
    image: main:1
    imagePullPolicy: ""
    stdin: false
    tty: false
    args: []
    env:
    - {name: A, value: ""}
    - {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
    - {name: C, valueFrom: {secretKeyRef: {name: a, key: b, optional: false}}}
    - {name: D, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
    ports: [{containerPort: 80, hostPort: 0}]
    resources:
      limits: {cpu: 0.5, memory: 1024Mi, ephemeral-storage: 1.5Gi}
      requests: {memory: 1000000}
    securityContext: {privileged: false, allowPrivilegeEscalation: false, capabilities: {}}
    livenessProbe: {httpGet: {port: 80}, periodSeconds: 0, initialDelaySeconds: 0}
    readinessProbe: {grpc: {port: 81}}
    volumeMounts: [{name: host, mountPath: /host, readOnly: false}]
  volumes:
  - {name: host, hostPath: {path: /tmp}}
  - {name: bare}
---
apiVersion: v1
kind: Pod
metadata: {generateName: bare-}
spec:
  automountServiceAccountToken: false
  hostNetwork: true
  containers:
  - {name: main, image: "main:latest", ports: [{containerPort: 80}]}
  volumes:
  - {name: secret, secret: {secretName: a}}
  - {name: config, configMap: {name: a, defaultMode: 0}}
  - {name: claim, persistentVolumeClaim: {claimName: a, readOnly: false}}
  - {name: scratch, emptyDir: {}}
  - {name: bare}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: zeros}
spec:
  replicas: 0
  paused: false
  minReadySeconds: 0
  strategy: {type: Recreate}
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec:
      serviceAccountName: runner
      tolerations: [{operator: Exists, key: ""}]
      containers: [{name: main, image: main, resources: {limits: {cpu: 2000m}}}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: bare}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main, image: main}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: bare}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: main, image: main}]}
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1G}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: bare}
spec:
  template:
    spec: {restartPolicy: Never, containers: [{name: main, image: main}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: bare}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec: {restartPolicy: Never, containers: [{name: main, image: main}]}
---
apiVersion: v1
kind: Service
metadata: {name: bare}
spec: {type: LoadBalancer, publishNotReadyAddresses: false, ports: [{port: 80, targetPort: 0}]}
---
apiVersion: v1
kind: Secret
metadata: {name: bare}
stringData: {a: text}
data: {b: Yg==}
---
apiVersion: v1
kind: Namespace
metadata: {name: bare}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: bare}
spec: {ingress: [{ports: [{port: 80}]}, {}], egress: []}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: bare}
roleRef: {kind: Role, name: a}
subjects: [{kind: User, name: a}, {kind: ServiceAccount, name: a, apiGroup: ""}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: bare}
rules: [{apiGroups: [""], resources: [pods], verbs: [get], resourceNames: []}]
