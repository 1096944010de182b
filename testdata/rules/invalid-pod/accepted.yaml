apiVersion: batch/v1
kind: Job
metadata: {name: case-1}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
  restartPolicy: Never
  dnsPolicy: None
  dnsConfig: {nameservers: [192.0.2.1]}
