apiVersion: shop.example/v1
kind: Box
metadata:
  name: app
