apiVersion: v1
kind: ConfigMap
metadata: {name: 1st.app}
data: {App_1.conf: a}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:My_Role"}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
