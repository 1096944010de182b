env: {a: x, b: y}
