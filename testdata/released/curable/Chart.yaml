apiVersion: v2
name: curable
version: 1.0.0
dependencies: [{name: types, version: 1.0.0, condition: types.enabled}]
