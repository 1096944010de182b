apiVersion: v2
name: meant
version: 1.0.0
