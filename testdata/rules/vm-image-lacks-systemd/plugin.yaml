apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  containers:
    - name: app
      image: example.test/ascend-k8sdeviceplugin:v6.0.0
