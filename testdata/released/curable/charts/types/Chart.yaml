apiVersion: v2
name: types
version: 1.0.0
