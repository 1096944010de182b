apiVersion: preflight/v1
kind: ClusterFacts
version: v1.33.1+rke2r1
