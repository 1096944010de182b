port: 6379
