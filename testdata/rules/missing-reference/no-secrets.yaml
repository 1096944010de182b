{apiVersion: preflight/v1, kind: ClusterFacts, completeIn: {default: [Secret]}}
