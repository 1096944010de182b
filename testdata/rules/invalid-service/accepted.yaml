apiVersion: v1
kind: Service
metadata: {name: case-1}
spec: {clusterIP: None}
---
apiVersion: v1
kind: Service
metadata: {name: case-2}
spec: {clusterIP: "", loadBalancerSourceRanges: [], ports: [{port: 80, nodePort: null}]}
---
apiVersion: v1
kind: Service
metadata: {name: case-3}
spec: {type: ExternalName, externalName: example.com.}
