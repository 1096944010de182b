name: bare
version: 1.0.0
