apiVersion: batch/v1
kind: Job
metadata: {name: x}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1", env: [{name: A, value: a}]}]}}
