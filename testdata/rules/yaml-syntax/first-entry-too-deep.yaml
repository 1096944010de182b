apiVersion: v1
kind: Pod
metadata:
  name: agent
  labels:
        app: agent
    tier: node
spec:
  containers:
    - name: agent
      image: example.com/agent:1.0
      args:
        - |
          echo starting
          exec agent
      ports:
        - containerPort: 8080
      volumeMounts:
        - name: run
          mountPath: /run/agent
        - name: log
          mountPath: /var/log
  volumes:
    - name: run
      emptyDir: {}
    - name: log
      emptyDir: {}
