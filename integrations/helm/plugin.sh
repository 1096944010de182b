#!/bin/sh
# `helm preflight RELEASE CHART [flags]`: turns the arguments of `helm install` or `helm upgrade`
# into those of `preflight check`. Helm fetches repository and OCI charts, with its own log-ins.
set -eu

here=$(CDPATH='' cd -P -- "$(dirname -- "$0")" && pwd)
helm=${HELM_BIN:-helm}

usage() {
    cat <<'TEXT'
Check a release against the cluster before installing it. Nothing is installed.

Usage: helm preflight [install|upgrade] RELEASE CHART [flags]

Takes the flags of `helm install`, `helm upgrade` and `preflight check`.

Examples:
  helm preflight agent ./chart -n monitoring -f prod.yaml
  helm preflight upgrade agent ./chart --install --reuse-values
  helm preflight agent vendor/agent --version 1.2.3 --set gpu.enabled=true
  helm preflight agent oci://registry.example.com/charts/agent --facts cluster.yaml
TEXT
}

die() {
    echo "helm preflight: $1" >&2
    exit 2
}

# Prints each argument as one shell word. A POSIX shell has no arrays, so lists are kept as text.
quoted() {
    for word; do
        printf " '%s'" "$(printf '%s\n' "$word" | sed "s/'/'\\\\''/g")"
    done
}

# $PREFLIGHT, the program that `make install` put beside this plugin, or this checkout's.
find_program() {
    if [ -n "${PREFLIGHT:-}" ]; then
        echo "$PREFLIGHT"
    elif [ -x "$here/program" ]; then
        echo "$here/program"
    elif [ -x "$here/../run.sh" ]; then
        echo "$here/../run.sh"
    else
        echo preflight
    fi
}

program=$(find_program)
command -v "$program" >/dev/null || die "cannot run $program; install preflight or set PREFLIGHT"

# The flags of `preflight check` that take a value, from its own help.
value_flags=" $("$program" check --help | sed -n 's/^  \(-[a-zA-Z]\)\{0,1\}[, ] *\(--[a-z-]*\) [A-Z].*/\1 \2/p' | tr '\n' ' ')"

takes_value() {
    case $1 in
    --version | --repo | --username | --password | --ca-file | --cert-file | --key-file | \
        --keyring | --description | --labels | -l | --name-template | --timeout | -o | \
        --post-renderer | --post-renderer-args | --history-max | --colour | --color | --content-cache)
        return 0
        ;;
    # Helm's is a switch, while ours takes a host.
    --plain-http) return 1 ;;
    # A switch of `helm install`, but `helm upgrade` gives it a value.
    --server-side) case ${2:-} in true | false | auto) return 0 ;; *) return 1 ;; esac ;;
    esac
    case $value_flags in *" $1 "*) return 0 ;; esac
    return 1
}

downloads=$(mktemp -d)
trap 'rm -rf "$downloads"' EXIT
trap 'exit 130' INT TERM

# Prints the path of a copy of the values at a URL. Helm fetches them, so its log-ins and
# downloader plugins apply; a chart that prints its values gets them out.
fetch_values() {
    mkdir -p "$downloads/echo/templates"
    printf 'apiVersion: v2\nname: echo\nversion: 1.0.0\n' >"$downloads/echo/Chart.yaml"
    echo 'values: {{ toYaml .Values | nindent 2 }}' >"$downloads/echo/templates/values.yaml"
    printed=$("$helm" template "$downloads/echo" --values "$1") || die "Helm could not fetch the values"
    copy=$(mktemp "$downloads/values.XXXXXX")
    printf '%s\n' "$printed" | sed -n -e 's/^  //p' -e t -e '/^$/p' >"$copy"
    echo "$copy"
}

check_flags='' pull_flags='' verb='' first='' second='' names=0
generate_name=false update_dependencies=false offline=false

# Sorts one flag: $1 is its name, $2 is the flag with its value, if any, as shell words.
sort_flag() {
    case $1 in
    -h | --help)
        usage
        exit 0
        ;;
    --version | --repo | --username | --password | --ca-file | --cert-file | --key-file | \
        --keyring | --devel | --verify | --plain-http | --pass-credentials | \
        --insecure-skip-tls-verify)
        pull_flags=$pull_flags$2
        ;;
    -g | --generate-name | --name-template) generate_name=true ;;
    --dependency-update) update_dependencies=true ;;
    --post-renderer) echo "helm preflight: not checked: what the post-renderer changes" >&2 ;;
    # Helm 4's --wait names a way to wait. The other two wait so that they can roll back.
    --wait | --atomic | --rollback-on-failure)
        case $value in false | hookOnly) ;; *) check_flags="$check_flags --wait" ;; esac
        ;;
    --server-side) check_flags=$check_flags$(quoted --server-side "${value:-true}") ;;
    -i) check_flags="$check_flags --install" ;;
    # These change nothing that is checked.
    --cleanup-on-fail | --wait-for-jobs | --timeout | --dry-run | --description | --labels | -l | \
        --hide-notes | --hide-secret | --render-subchart-notes | --disable-openapi-validation | \
        --enable-dns | --post-renderer-args | --history-max | --colour | --color | \
        --content-cache) ;;
    --facts)
        offline=true
        check_flags=$check_flags$2
        ;;
    *) check_flags=$check_flags$2 ;;
    esac
}

while [ $# -gt 0 ]; do
    argument=$1
    shift
    case $argument in
    --*=* | -[fol]=*) flag=${argument%%=*} value=${argument#*=} words=$(quoted "$argument") ;;
    -[fol]?*) value=${argument#-?} flag=${argument%"$value"} words=$(quoted "$argument") ;;
    -?*)
        flag=$argument value='' words=$(quoted "$argument")
        if takes_value "$flag" "${1:-}"; then
            [ $# -gt 0 ] || die "$flag needs a value"
            value=$1 words=$words$(quoted "$1")
            shift
        fi
        ;;
    *)
        names=$((names + 1)) verb=$first first=$second second=$argument
        continue
        ;;
    esac
    case "$flag $value" in
    '-f '*://* | '--values '*://*)
        value=$(fetch_values "$value")
        sort_flag --values "$(quoted --values "$value")"
        ;;
    # Helm's --output names a format, ours a file.
    '-o json' | '--output json') sort_flag --format "$(quoted --format json)" ;;
    '-o '* | '--output table' | '--output yaml') ;;
    *) sort_flag "$flag" "$words" ;;
    esac
done

chart=$second
case "$names $verb" in
'3 install') names=2 ;;
'3 upgrade') names=2 check_flags="$check_flags --is-upgrade" ;;
esac
if [ "$names" -eq 2 ]; then
    check_flags=$(quoted --release "$first")$check_flags
elif [ "$names" -ne 1 ] || ! $generate_name; then
    usage >&2
    exit 2
fi

# Helm keeps its connection flags for itself and hands them over in the environment.
if ! $offline; then
    [ -z "${HELM_KUBEAPISERVER:-}${HELM_KUBETOKEN:-}${HELM_KUBEASUSER:-}" ] ||
        die "--kube-apiserver, --kube-token and --kube-as-user are not supported; use a kubeconfig context"
    [ -z "${HELM_KUBECONTEXT:-}" ] || check_flags=$(quoted --kube-context "$HELM_KUBECONTEXT")$check_flags
fi
case $("$helm" version --short) in
v3*) major=3 ;;
*) major=4 ;;
esac

if [ ! -e "$chart" ]; then
    eval "set -- $pull_flags"
    "$helm" pull --destination "$downloads" "$@" -- "$chart" >&2 || die "Helm could not fetch $chart"
    for chart in "$downloads"/*.tgz; do break; done
elif $update_dependencies && [ -d "$chart" ]; then
    "$helm" dependency update "$chart" >&2 || die "Helm could not update the dependencies of $chart"
fi

eval "set -- $check_flags"
"$program" check --namespace "${HELM_NAMESPACE:-default}" --helm-version "$major" "$@" -- "$chart"
