peers: []
image:
  tag: ""
