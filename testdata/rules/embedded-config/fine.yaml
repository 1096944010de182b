apiVersion: v1
kind: ConfigMap
metadata:
  name: app
data:
  two.yaml: |
    a: 1
    ---
    a: 2
  filled.yaml: |
    {{ range .hosts }}
    - name: : x
  commented.json: |
    {
      // the port
      "port": 80
    }
  empty.json: ""
  notes.txt: "a: b: c"
