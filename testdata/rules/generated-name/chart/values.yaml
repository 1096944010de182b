name: ""
