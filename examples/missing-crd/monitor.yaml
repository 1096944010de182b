# Needs the Prometheus operator, which the cluster does not have.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: gpu-plugin
  namespace: kube-system
spec:
  selector:
    matchLabels: {app: gpu-plugin}
  podMetricsEndpoints:
    - port: metrics
