apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
  tolerations: [{key: a, operator: Exists, value: b}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
  tolerations: [{effect: NoSchedule}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-3}
spec:
  containers:
    - name: app
      image: app:1
  tolerations: [{key: a, effect: NoSchedule, tolerationSeconds: 5}]
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}
    - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}
