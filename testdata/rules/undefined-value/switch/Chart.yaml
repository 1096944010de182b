apiVersion: v2
name: switch
version: 1.0.0
