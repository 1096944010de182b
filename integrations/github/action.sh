#!/bin/sh
# The GitHub Action's step: turns its inputs (see action.yml) into one `preflight lint`.
set -euf

# Split at spaces, with no globbing.
# shellcheck disable=SC2086
set -- ${INPUT_ARGS:-}
[ -z "${INPUT_CHANGED_SINCE:-}" ] || set -- "$@" --changed-since "$INPUT_CHANGED_SINCE"
[ -z "${INPUT_SHARD:-}" ] || set -- "$@" --shard "$INPUT_SHARD"
[ -z "${INPUT_FAIL_ON:-}" ] || set -- "$@" --fail-on "$INPUT_FAIL_ON"
if [ -n "${INPUT_SARIF:-}" ]; then
    set -- "$@" --format sarif --output "$INPUT_SARIF"
else
    # The log gets the text report, which shows the source, and then the annotations.
    annotations=$(mktemp)
    trap 'cat "$annotations"; rm -f "$annotations"' EXIT
    set -- "$@" --format github --output "$annotations"
fi

set -- "$@" --
IFS='
'
for path in ${INPUT_PATHS:-.}; do
    set -- "$@" "$path"
done
"${PREFLIGHT:-$(dirname -- "$0")/../run.sh}" lint "$@"
