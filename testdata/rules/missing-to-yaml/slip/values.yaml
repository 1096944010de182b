labels: {}
hosts: []
