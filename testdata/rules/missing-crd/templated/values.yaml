hook: ""
