tag: ""
