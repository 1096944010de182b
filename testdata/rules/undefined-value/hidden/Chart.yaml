apiVersion: v2
name: app
version: 1.0.0
dependencies:
  - {name: far-store, version: 1.0.0, repository: "https://charts.example"}
