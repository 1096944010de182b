budget: false
