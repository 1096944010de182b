apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: agent
spec:
  selector:
    matchLabels: {app: agent}
  endpoints:
    - port: metrics
  interval: 30s
