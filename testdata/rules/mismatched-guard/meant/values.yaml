agent: {settings: {}, labels: false}
server: {settings: {}, labels: {}}
