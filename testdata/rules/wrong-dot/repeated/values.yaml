cpu:
image: {image: app}
