FROM example.test/ascend-k8sdeviceplugin:v6.0.0
RUN apt-get update && apt-get install -y systemd
