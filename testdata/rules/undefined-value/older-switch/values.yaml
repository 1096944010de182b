rbac:
  create: true
