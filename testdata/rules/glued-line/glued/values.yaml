write: true
