apiVersion: v2
name: copied
version: 1.0.0
