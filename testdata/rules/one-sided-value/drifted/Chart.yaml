apiVersion: v2
name: drifted
version: 1.0.0
