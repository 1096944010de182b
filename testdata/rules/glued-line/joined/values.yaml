hosts: [a, b]
