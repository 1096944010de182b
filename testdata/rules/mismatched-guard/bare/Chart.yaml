apiVersion: v2
name: bare
version: 1.0.0
