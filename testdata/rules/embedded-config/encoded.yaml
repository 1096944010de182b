apiVersion: v1
kind: Secret
metadata: {name: shop}
data:
  app.json: eyJwb3J0IjogODAsfQ==
  fine.json: eyJwb3J0IjogODB9
