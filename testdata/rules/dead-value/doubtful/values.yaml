generatorVersion: 2
# -- Options for the virtual machine
javaOptions: -Xmx1g
alias: ""
users:
  - {name: ann, shell: sh}
  - {name: bob, shell: sh}
