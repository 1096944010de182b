apiVersion: v2
name: hidden
version: 1.0.0
