data: {a: b}
