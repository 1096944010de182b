extra: []
acl: {} # |
