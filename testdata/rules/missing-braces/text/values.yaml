expiry: 1h
