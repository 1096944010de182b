# On a virtual machine this plugin finds no cards: its driver asks systemd where it runs.
FROM example.com/mirror/ascend-k8sdeviceplugin:v6.0.0
RUN apt-get update && apt-get install -y pciutils
