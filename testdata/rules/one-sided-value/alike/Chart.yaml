apiVersion: v2
name: alike
version: 1.0.0
