apiVersion: scheduling.k8s.io/v1
kind: Timetable
metadata: {name: x}
---
apiVersion: example.com/v1
kind: Deployment
metadata: {name: x}
