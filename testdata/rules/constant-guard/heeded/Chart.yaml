apiVersion: v2
name: heeded
version: 1.0.0
