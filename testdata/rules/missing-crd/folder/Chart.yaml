apiVersion: v2
name: folder
version: 1.0.0
