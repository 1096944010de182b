tls:
  secret:
    name: shop-tls
    key: tls.crt
