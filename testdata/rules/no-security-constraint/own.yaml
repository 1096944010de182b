apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: agent}
allowHostPID: true
allowHostNetwork: true
users: ["system:serviceaccount:team:default"]
