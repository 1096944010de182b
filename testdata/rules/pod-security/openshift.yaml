apiVersion: v1
kind: Node
metadata: {name: one, labels: {node.openshift.io/os_id: rhcos}}
