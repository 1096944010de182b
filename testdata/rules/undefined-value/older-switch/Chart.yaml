apiVersion: v2
name: older-switch
version: 1.0.0
