apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: case-1}
spec: {resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: case-2}
spec: {accessModes: [ReadWriteOnce]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: case-3}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 0}}}
