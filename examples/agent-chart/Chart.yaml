apiVersion: v2
name: agent
description: A node agent that breaks only when two options are on together
version: 1.0.0
