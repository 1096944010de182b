apiVersion: v2
name: good
version: 1.0.0
dependencies:
  - {name: common, version: 1.0.0, repository: "file://../common"}
