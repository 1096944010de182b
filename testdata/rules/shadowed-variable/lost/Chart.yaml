apiVersion: v2
name: lost
version: 1.0.0
