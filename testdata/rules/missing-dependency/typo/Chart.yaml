apiVersion: v2
name: typo
version: 1.0.0
dependencies:
  - {name: common, version: 1.0.0, repository: "file://../comon"}
