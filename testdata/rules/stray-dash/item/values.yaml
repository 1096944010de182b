container: {name: app, image: "app:1"}
