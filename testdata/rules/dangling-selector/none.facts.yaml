apiVersion: preflight/v1
kind: ClusterFacts
completeIn: {shop: [Deployment, DaemonSet, StatefulSet]}
