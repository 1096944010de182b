apiVersion: v1
name: old
version: 1.0.0
type: application
