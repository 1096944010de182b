args: []
