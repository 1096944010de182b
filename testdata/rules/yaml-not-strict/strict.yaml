apiVersion: v1
kind: Namespace
metadata:
  name: tools
  finalizers: [
    example.com/keep
   ]
