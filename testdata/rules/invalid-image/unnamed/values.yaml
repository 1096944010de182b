repository: ""
tag: v1
