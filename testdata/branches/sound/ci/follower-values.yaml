role: follower
listeners:
  - name: web
    port: 8080
