cache: true
