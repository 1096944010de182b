FROM example.test/ascend-k8sdeviceplugin:v6.0.0
RUN rm /bin/sh
