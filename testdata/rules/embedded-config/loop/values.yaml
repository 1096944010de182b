versions: [one]
