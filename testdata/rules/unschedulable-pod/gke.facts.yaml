apiVersion: preflight/v1
kind: ClusterFacts
version: v1.33.1-gke.1000
