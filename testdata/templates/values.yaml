name: web
port: 80
big: 1000000
half: 0.5
flag: true
none: null
empty: ""
list: [a, b, c]
holes: [a, null]
map: {z: 1, a: [x, {k: v}], "a-b": true}
nested: {inner: {leaf: 1}, none: null}
text: "hi {{ .Values.name }}"
