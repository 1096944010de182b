shared: &shared
  any: thing
extra: *shared
banner: "{{ .Values.team }}"
team: storage
retired: 1
debug:
  level: 3
store:
  enabled: false
  size: 2
global:
  zone: a
