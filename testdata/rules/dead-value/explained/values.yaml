name: shop

# Restores are done by hand. What follows is documentation only.

restore:
  steps: 3
rotation:
  enabled: false # for reference only
  days: 30
# Read by the parent chart, for its links.
domain: example.com
# See example.com for documentation.
level: info
