apiVersion: v1
kind: Service
metadata: {name: case-1}
spec: {ports: [{port: 80, nodePort: 30080}]}
---
apiVersion: v1
kind: Service
metadata: {name: case-2}
spec: {ports: [{port: 80}, {name: b, port: 81}]}
---
apiVersion: v1
kind: Service
metadata: {name: case-3}
spec: {ports: [{name: a, port: 80}, {name: b, port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: case-4}
spec: {selector: {app: a}}
---
apiVersion: v1
kind: Service
metadata: {name: case-5}
spec: {type: NodePort, clusterIP: None, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: case-6}
spec: {externalTrafficPolicy: Local, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: case-7}
spec: {type: NodePort, loadBalancerSourceRanges: [192.0.2.0/24], ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: case-8}
spec: {type: ExternalName}
