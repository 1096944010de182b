apiVersion: route.openshift.io/v1
kind: Route
metadata: {name: one}
