apiVersion: preflight/v1
kind: ClusterFacts
complete: [ClusterRole]
completeIn: {shop: [Role, Deployment]}
