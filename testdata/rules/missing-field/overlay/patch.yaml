apiVersion: apps/v1
kind: Deployment
metadata: {name: x}
spec:
  template:
    spec:
      containers:
        - {name: app, volumeMounts: [{name: data, mountPath: /data}]}
        - {name: old, $patch: delete}
