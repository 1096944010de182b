# The form that both Helm 3 and Helm 4 read.
name: preflight
version: 0.1.0
usage: check a release against the cluster before installing it
description: |-
  Takes the arguments of `helm install` and says what will go wrong on this cluster.
  It only reads: nothing is installed.
platformCommand:
  - command: sh
    args: [$HELM_PLUGIN_DIR/plugin.sh]
