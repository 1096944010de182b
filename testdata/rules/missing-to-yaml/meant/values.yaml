labels: {}
notes: ""
script: {}
# script: |
#   true
