apiVersion: v2
name: templated
version: 1.0.0
