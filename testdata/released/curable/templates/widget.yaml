apiVersion: toys.example/v1
kind: Widget
metadata: {name: widget}
