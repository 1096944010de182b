# Objects that the API server accepts, and that use many fields. The oracle tests break them one
# field at a time.
apiVersion: v1
kind: Pod
metadata:
  name: everything
  labels: {app: shop, example.com/tier: web}
  annotations: {Example.com/note: any text, container.apparmor.security.beta.kubernetes.io/setup: runtime/default}
spec:
  restartPolicy: OnFailure
  activeDeadlineSeconds: 600
  terminationGracePeriodSeconds: 20
  hostname: shop
  subdomain: shops
  dnsPolicy: None
  dnsConfig:
    nameservers: [192.0.2.53]
    searches: [example.com]
    options: [{name: ndots, value: "2"}]
  hostAliases: [{ip: 192.0.2.9, hostnames: [till.example.com]}]
  nodeSelector: {kubernetes.io/os: linux}
  os: {name: linux}
  imagePullSecrets: [{name: pull}]
  readinessGates: [{conditionType: example.com/ready}]
  schedulingGates: [{name: example.com/wait}]
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [5]
    supplementalGroupsPolicy: Merge
    sysctls: [{name: kernel.shm_rmid_forced, value: "1"}]
    seccompProfile: {type: Localhost, localhostProfile: shop.json}
  tolerations:
    - {key: example.com/busy, operator: Equal, value: very, effect: NoExecute, tolerationSeconds: 5}
    - {operator: Exists}
  topologySpreadConstraints:
    - maxSkew: 1
      minDomains: 2
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
      nodeTaintsPolicy: Honor
      labelSelector: {matchLabels: {app: shop}}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [amd64]}]
            matchFields: [{key: metadata.name, operator: NotIn, values: [spare]}]
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 10
          preference: {matchExpressions: [{key: cores, operator: Gt, values: ["4"]}]}
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 50
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            namespaces: [default]
            labelSelector: {matchExpressions: [{key: app, operator: In, values: [shop]}]}
  initContainers:
    - {name: setup, image: "setup:1"}
    - name: proxy
      image: "proxy:1"
      restartPolicy: Always
      startupProbe: {grpc: {port: 9000}, failureThreshold: 30}
  containers:
    - name: shop
      image: "shop:1"
      imagePullPolicy: IfNotPresent
      terminationMessagePolicy: File
      command: [shop]
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
      ports:
        - {name: http, containerPort: 8080, hostPort: 8080, protocol: TCP}
        - {name: admin, containerPort: 8081}
      envFrom:
        - {prefix: A_, configMapRef: {name: settings}}
        - {secretRef: {name: keys, optional: true}}
      env:
        - {name: MODE, value: fast}
        - {name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}
        - {name: CPUS, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
        - {name: COLOUR, valueFrom: {configMapKeyRef: {name: settings, key: colour}}}
      resources:
        requests: {cpu: 100m, memory: 64Mi, example.com/gpu: 1}
        limits: {cpu: 1.5, memory: 1Gi, example.com/gpu: 1}
      livenessProbe:
        httpGet: {path: /live, port: http, scheme: HTTP, httpHeaders: [{name: X-Probe, value: live}]}
        initialDelaySeconds: 5
        periodSeconds: 5
        timeoutSeconds: 2
        successThreshold: 1
        terminationGracePeriodSeconds: 5
      readinessProbe: {tcpSocket: {port: 8080}, successThreshold: 2}
      lifecycle:
        postStart: {exec: {command: [warm]}}
        preStop: {sleep: {seconds: 5}}
      securityContext:
        privileged: true
        runAsUser: 1000
        procMount: Default
        capabilities: {drop: [ALL]}
        appArmorProfile: {type: RuntimeDefault}
      volumeMounts:
        - {name: host, mountPath: /host, mountPropagation: Bidirectional}
        - {name: settings, mountPath: /etc/shop, subPath: shop.conf, readOnly: true, recursiveReadOnly: IfPossible}
      volumeDevices: [{name: disk, devicePath: /dev/disk}]
  volumes:
    - {name: host, hostPath: {path: /srv, type: Directory}}
    - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
    - {name: disk, persistentVolumeClaim: {claimName: disk}}
    - {name: share, nfs: {server: files.example.com, path: /export}}
    - {name: vault, csi: {driver: vault.example.com}}
    - name: settings
      configMap: {name: settings, defaultMode: 420, items: [{key: colour, path: shop.conf, mode: 256}]}
    - {name: keys, secret: {secretName: keys}}
    - name: about
      downwardAPI:
        items:
          - {path: labels, fieldRef: {fieldPath: metadata.labels}}
          - {path: cpu, resourceFieldRef: {containerName: shop, resource: limits.cpu}}
    - name: all
      projected:
        sources:
          - {serviceAccountToken: {path: token, expirationSeconds: 3600}}
          - {secret: {name: keys}}
    - name: work
      ephemeral:
        volumeClaimTemplate:
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop, namespace: default}
spec:
  replicas: 2
  minReadySeconds: 5
  progressDeadlineSeconds: 60
  revisionHistoryLimit: 3
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
  selector: {matchLabels: {app: shop}, matchExpressions: [{key: tier, operator: Exists}]}
  template:
    metadata: {labels: {app: shop, tier: web}}
    spec:
      restartPolicy: Always
      serviceAccountName: shop
      priorityClassName: high
      runtimeClassName: sandbox
      preemptionPolicy: Never
      nodeName: worker-1
      containers: [{name: shop, image: "shop:1", ports: [{name: http, containerPort: 8080}]}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      hostNetwork: true
      containers: [{name: agent, image: "agent:1", ports: [{containerPort: 9100, hostPort: 9100}]}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  podManagementPolicy: Parallel
  ordinals: {start: 1}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: db, image: "db:1", volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: import}
spec:
  completionMode: Indexed
  completions: 3
  parallelism: 2
  backoffLimit: 2
  backoffLimitPerIndex: 1
  activeDeadlineSeconds: 60
  ttlSecondsAfterFinished: 60
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules: [{action: FailJob, onExitCodes: {operator: In, values: [3]}}]
  template:
    spec: {restartPolicy: Never, containers: [{name: import, image: "import:1"}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: "*/15 1-5 ? jan,JUL mon-fri"
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  failedJobsHistoryLimit: 1
  jobTemplate:
    spec:
      template:
        spec: {restartPolicy: OnFailure, containers: [{name: backup, image: "backup:1"}]}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  type: LoadBalancer
  selector: {app: shop, tier: web}
  externalTrafficPolicy: Local
  internalTrafficPolicy: Cluster
  healthCheckNodePort: 30999
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 60}}
  loadBalancerClass: example.com/edge
  loadBalancerSourceRanges: [192.0.2.0/24]
  ports:
    - {name: http, port: 80, targetPort: http, nodePort: 30080, protocol: TCP, appProtocol: http}
    - {name: dns, port: 80, targetPort: 5353, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: db}
spec: {clusterIP: None, selector: {app: db}}
---
apiVersion: v1
kind: Service
metadata: {name: edge}
spec: {externalIPs: [192.0.2.4], externalTrafficPolicy: Local, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: bank}
spec: {type: ExternalName, externalName: bank.example.com}
---
apiVersion: v1
kind: Endpoints
metadata: {name: edge}
subsets: [{addresses: [{ip: 192.0.2.7}], ports: [{name: http, port: 80, protocol: TCP}]}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: edge-1}
addressType: IPv4
endpoints: [{addresses: [192.0.2.7]}]
ports: [{name: http, port: 80, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop}
spec:
  ingressClassName: edge
  defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: pages}}
  tls: [{hosts: ["*.example.com"], secretName: shop-tls}]
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: shop, port: {name: http}}}}
          - {path: /old, pathType: ImplementationSpecific, backend: {service: {name: shop, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: edge}
spec: {controller: example.com/edge}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: shop}
spec:
  podSelector: {matchLabels: {app: shop}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{podSelector: {}, namespaceSelector: {}}]
      ports: [{port: http, protocol: TCP}]
  egress:
    - to: [{ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.128/25]}}]
      ports: [{port: 5000, endPort: 5010}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
immutable: true
data: {colour: green}
binaryData: {logo.png: AAEC}
---
apiVersion: v1
kind: Secret
metadata: {name: shop-tls}
type: kubernetes.io/tls
data: {tls.crt: Y2VydA==}
stringData: {tls.key: key}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: disk}
spec:
  accessModes: [ReadWriteOnce]
  volumeMode: Block
  storageClassName: fast
  dataSource: {kind: PersistentVolumeClaim, name: old}
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-1}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  persistentVolumeReclaimPolicy: Retain
  local: {path: /mnt/one}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [one]}]}]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disks.example.com
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
parameters: {speed: high}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disks.example.com}
spec: {attachRequired: false, fsGroupPolicy: File, volumeLifecycleModes: [Persistent], tokenRequests: [{audience: disks}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: shop}
spec: {minAvailable: 50%, unhealthyPodEvictionPolicy: AlwaysAllow, selector: {matchLabels: {app: shop}}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
  minReplicas: 2
  maxReplicas: 5
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}
    - {type: Pods, pods: {metric: {name: orders}, target: {type: AverageValue, averageValue: 10}}}
    - {type: External, external: {metric: {name: queue}, target: {type: Value, value: 1k}}}
  behavior:
    scaleDown: {stabilizationWindowSeconds: 60, selectPolicy: Min, policies: [{type: Pods, value: 1, periodSeconds: 60}]}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: db}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}, maxReplicas: 3, targetCPUUtilizationPercentage: 80}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: shop}
secrets: [{name: keys}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: "shop:Reader"}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: shop}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: shop}
subjects:
  - {kind: ServiceAccount, name: shop, namespace: default}
  - {kind: Group, name: staff, apiGroup: rbac.authorization.k8s.io}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: shop}
spec:
  hard: {pods: 10}
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
---
apiVersion: v1
kind: LimitRange
metadata: {name: shop}
spec: {limits: [{type: Container, default: {cpu: 1}}]}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: sandbox
scheduling: {tolerations: [{key: sandbox, operator: Exists}]}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: shop}
webhooks:
  - name: pods.shop.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    matchPolicy: Exact
    reinvocationPolicy: Never
    timeoutSeconds: 5
    clientConfig: {caBundle: Y2VydA==, service: {name: shop, namespace: default, port: 80, path: /pods}}
    namespaceSelector: {matchExpressions: [{key: shop, operator: NotIn, values: [closed]}]}
    rules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE], scope: Namespaced}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: shop}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [UPDATE]}]
  validations: [{expression: "true"}]
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.stock.example.com}
spec: {group: stock.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: shelves.shop.example.com}
spec:
  group: shop.example.com
  scope: Namespaced
  names: {plural: shelves, singular: shelf, kind: Shelf, shortNames: [shf]}
  conversion: {strategy: None}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status:
              type: object
              required: [phase]
              properties: {phase: {type: string, enum: [Full]}}
            spec:
              type: object
              required: [size, colour, note]
              oneOf: [{required: [wall]}, {required: [floor]}]
              properties:
                size: {type: integer, minimum: 1, maximum: 100, exclusiveMaximum: true}
                weight: {type: number, multipleOf: 0.5}
                colour: {type: string, enum: [red, green], default: red}
                note: {type: string, nullable: true, maxLength: 8}
                code: {type: string, pattern: "^[a-z]+$", minLength: 2}
                since: {type: string, format: date-time}
                photo: {type: string, format: byte}
                network: {type: string, format: cidr}
                wall: {type: boolean}
                floor: {type: boolean}
                port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                tags: {type: array, minItems: 1, maxItems: 3, items: {type: string}, x-kubernetes-list-type: set}
                prices: {type: object, minProperties: 1, additionalProperties: {type: integer}}
                empty: {type: object}
                anything: {x-kubernetes-preserve-unknown-fields: true}
                extra:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {known: {type: object, properties: {depth: {type: integer}}}}
                sign: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                boxes:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, count: {type: integer}}
                    not: {required: [count], properties: {count: {enum: [0]}}}
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: top, labels: {app: shop}}
spec:
  size: 3
  weight: 1.5
  colour: green
  note: dusty
  code: abc
  since: "2024-01-31T12:00:00Z"
  photo: AAEC
  network: 192.0.2.0/24
  wall: true
  port: http
  tags: [new]
  prices: {tea: 3}
  empty: {}
  anything: [{goes: here}]
  extra: {other: 1, known: {depth: 2}}
  sign: {apiVersion: v1, kind: ConfigMap, metadata: {name: sign}, data: {text: open}}
  boxes: [{name: tea, count: 2}]
status: {phase: Full}
