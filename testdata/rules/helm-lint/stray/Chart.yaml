apiVersion: v2
name: stray
version: 1.0.0
