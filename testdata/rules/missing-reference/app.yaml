apiVersion: apps/v1
kind: Deployment
metadata: {name: app, namespace: shop}
spec:
  selector: {matchLabels: {app: app}}
  template:
    metadata: {labels: {app: app}}
    spec:
      serviceAccountName: app
      runtimeClassName: nvidia
      priorityClassName: urgent
      imagePullSecrets: [{name: registry}]
      containers:
      - name: main
        image: registry.example/app:1
        envFrom: [{configMapRef: {name: setings}}, {secretRef: {name: extra, optional: true}}]
        volumeMounts: [{name: tls, mountPath: /tls}]
      volumes:
      - {name: tls, secret: {secretName: app-tls}}
      - {name: unused, secret: {secretName: unused}}
