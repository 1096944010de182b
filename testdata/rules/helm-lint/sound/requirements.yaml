dependencies:
  - {name: db, version: 1.0.0}
