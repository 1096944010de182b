apiVersion: v2
name: printed
version: 1.0.0
