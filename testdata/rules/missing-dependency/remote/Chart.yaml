apiVersion: v2
name: remote
version: 1.0.0
dependencies:
  - {name: published-elsewhere, version: 1.0.0, repository: "https://charts.example.com"}
