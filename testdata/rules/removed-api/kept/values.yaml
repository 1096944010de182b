budget: false
legacy: false
