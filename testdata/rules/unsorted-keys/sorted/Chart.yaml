apiVersion: v2
name: sorted
version: 1.0.0
