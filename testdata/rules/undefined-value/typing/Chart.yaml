apiVersion: v2
name: typing
version: 1.0.0
