apiVersion: v2
name: read
version: 1.0.0
