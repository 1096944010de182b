"""Generated manifests for the benchmarks."""


def workload(number: int, fault: bool = False) -> str:
    """A DaemonSet with its Service and ConfigMap, about 1.7 kB."""
    name = f"agent-{number}"
    return f"""\
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {name}
  namespace: monitoring
  labels:
    app.kubernetes.io/name: {name}
    app.kubernetes.io/version: "1.4.2"
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: {name}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: {name}
    spec:
      nodeSelector:
        kubernetes.io/os: linux
      tolerations:
        - operator: Exists
          effect: NoSchedule
      containers:
        - name: agent
          image: example.com/monitoring/agent:1.4.2
          {"imagePullPolicyy" if fault else "imagePullPolicy"}: IfNotPresent
          args: ["--config=/etc/agent/agent.conf", "--listen=:9100"]
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
          ports:
            - name: metrics
              containerPort: 9100
          readinessProbe:
            httpGet:
              path: /ready
              port: metrics
          resources:
            requests:
              cpu: 50m
              memory: 64Mi
            limits:
              memory: 128Mi
          volumeMounts:
            - name: config
              mountPath: /etc/agent
      volumes:
        - name: config
          configMap:
            name: {name}
---
apiVersion: v1
kind: Service
metadata:
  name: {name}
  namespace: monitoring
spec:
  selector:
    app.kubernetes.io/name: {name}
  ports:
    - name: metrics
      port: 9100
      targetPort: metrics
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {name}
  namespace: monitoring
data:
  agent.conf: |
    interval = 15s
    collectors = cpu, memory, disk, network
"""


def workloads(count: int, fault: bool = False) -> str:
    return "".join(workload(number, fault) for number in range(count))
