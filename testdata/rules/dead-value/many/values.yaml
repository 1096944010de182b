worker:
  name: a
  mode: fast
  one: 1
  two: 1
  three: 1
  four: 1
  five: 1
cleaner:
  level: info
