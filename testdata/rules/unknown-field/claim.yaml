apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  storageClass: fast
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
