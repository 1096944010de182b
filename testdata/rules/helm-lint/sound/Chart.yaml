apiVersion: v1
name: sound
version: 1.0.0
