apiVersion: preflight/v1
kind: HostFacts
node: worker
kubeletRoot: /data/kubelet
paths: {/var/lib/kubelet/plugins_registry: absent}
