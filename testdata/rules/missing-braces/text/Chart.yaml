apiVersion: v2
name: text
version: 1.0.0
