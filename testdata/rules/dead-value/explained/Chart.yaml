apiVersion: v2
name: explained
version: 1.0.0
