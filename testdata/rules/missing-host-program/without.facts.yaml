apiVersion: preflight/v1
kind: HostFacts
node: worker
paths:
  /bin/iscsiadm: absent
  /sbin/iscsiadm: absent
  /usr/bin/iscsiadm: absent
  /usr/sbin/iscsiadm: absent
  /usr/local/bin/iscsiadm: absent
  /usr/local/sbin/iscsiadm: absent
