#!/bin/sh
# Shows each of preflight's main checks on a small broken example. `make demo` runs it.
set -eu

cd -- "$(dirname -- "$0")/.."
program=${PREFLIGHT:-build/preflight}

# show TITLE ARGUMENT...: the example must give findings (status 1), or the demo fails.
show() {
    printf '\n== %s\n' "$1"
    shift
    printf '$ preflight %s\n\n' "$*"
    status=0
    "$program" "$@" || status=$?
    if [ "$status" -ne 1 ]; then
        echo "demo: expected findings, got exit status $status" >&2
        exit 1
    fi
}

show 'Broken indentation' lint examples/indentation
show 'A host path that is not mounted' lint examples/host-mount
show 'A DaemonSet that gets no pods' check examples/zero-pods --facts examples/cluster.yaml
show 'A CRD that the cluster lacks' check examples/missing-crd --facts examples/cluster.yaml
show 'An image that needs systemd on a VM' lint examples/vm-image --assume vm
show 'A chart that breaks only with other values' lint examples/agent-chart
show 'An overlay whose Service selects no pod' lint examples/overlay --fail-on warning
show 'Why a pod does not start' diagnose examples/symptom/describe.txt --fail-on warning
printf '\nThese findings are meant. Try it on your own files: %s lint PATH\n' "$program"
