apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
  - {name: web, image: example.com/web:2, args: [--retry-on, exec format error]}
status:
  phase: Running
  conditions: [{type: Ready, status: "True"}]
