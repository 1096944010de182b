namespace: shop
resources: [binding.yaml]
