apiVersion: v2
name: items
version: 1.0.0
