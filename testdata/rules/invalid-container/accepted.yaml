apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      env: [{name: A, value: "", valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}]
      securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [SYS_ADMIN]}}
  initContainers: [{name: init, image: "init:1", restartPolicy: Always, readinessProbe: {tcpSocket: {port: 80}}}]
