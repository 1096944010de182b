apiVersion: v2
name: agent
version: latest
