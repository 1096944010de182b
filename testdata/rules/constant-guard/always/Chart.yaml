apiVersion: v2
name: always
version: 1.0.0
