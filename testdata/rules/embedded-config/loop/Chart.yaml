apiVersion: v2
name: loop
version: 1.0.0
