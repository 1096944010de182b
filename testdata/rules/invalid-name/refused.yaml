apiVersion: v1
kind: ConfigMap
metadata: {name: My_App}
---
apiVersion: v1
kind: Service
metadata: {name: 1st}
spec: {ports: [{port: 80}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
  volumes: [{name: tls.crt}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: case-5}
data: {conf/app: a}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cup.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: cups, kind: Cup}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}
