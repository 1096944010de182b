port: 80
labels: {a: b}
args: [run, now]
