apiVersion: preflight/v1
kind: HostFacts
node: worker
paths: {/etc/hdcBasic.cfg: file}
