apiVersion: preflight/v1
kind: HostFacts
node: worker
paths:
  /etc/localtime: directory
  /var/log/agent: absent
  /var/lib/agent: absent
  /etc/agent.conf: absent
  /opt/tools/bin/run: file
  /usr/local/Ascend: absent
