apiVersion: batch/v1
kind: Job
metadata: {name: migrate, annotations: {helm.sh/hook: pre-install}}
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: migrate
      containers: [{name: main, image: registry.example/app:1}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: migrate}
