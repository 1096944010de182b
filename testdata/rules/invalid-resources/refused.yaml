apiVersion: v1
kind: Pod
metadata: {name: case-1}
spec:
  containers:
    - name: app
      image: app:1
      resources: {requests: {memory: 2Gi}, limits: {memory: 2G}}
---
apiVersion: v1
kind: Pod
metadata: {name: case-2}
spec:
  containers:
    - name: app
      image: app:1
      resources: {requests: {example.com/gpu: 1}}
---
apiVersion: v1
kind: Pod
metadata: {name: case-3}
spec:
  containers:
    - name: app
      image: app:1
      resources: {requests: {example.com/gpu: 1}, limits: {example.com/gpu: 2}}
---
apiVersion: v1
kind: Pod
metadata: {name: case-4}
spec:
  containers:
    - name: app
      image: app:1
      resources: {limits: {example.com/gpu: 500m}}
---
apiVersion: v1
kind: Pod
metadata: {name: case-5}
spec:
  containers:
    - name: app
      image: app:1
      resources: {limits: {gpu: 1}}
---
apiVersion: v1
kind: Pod
metadata: {name: case-6}
spec:
  containers:
    - name: app
      image: app:1
      resources: {requests: {cpu: 1}, limits: {cpu: null}}
