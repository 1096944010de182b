apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: case-1}
spec: {accessModes: [ReadWriteOnce], storageClassName: "", resources: {requests: {storage: 1}}}
