hosts: [a]
width: 4
image: nginx
empty:
banner: |
  first
  {{ .Values.site.name }}
