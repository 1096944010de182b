parts: 1
