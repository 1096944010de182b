tls: false
