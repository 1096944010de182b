mode: ""
name: shop
