compression: true
extraHeaders: []
