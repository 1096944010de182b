base: &base {a: 1, b: [on, 0755, 1e3, "x\'y", c:]}
merged:
  <<: [*base]
  a: !!str 2
text: |+
  one

? long
: >-
  folded
---
{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}, "data": {"k": "\ud83d\ude00\/"}}
