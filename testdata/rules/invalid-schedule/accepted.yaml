apiVersion: batch/v1
kind: CronJob
metadata: {name: case-1}
spec:
  schedule: "@every 1h"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: case-2}
spec:
  schedule: "5/10 0-23/2 ? JAN-mar sun,6"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
