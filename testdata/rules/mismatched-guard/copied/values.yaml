agent: {settings: {}}
server: {settings: {}}
