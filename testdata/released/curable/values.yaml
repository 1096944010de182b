types: {enabled: false}
