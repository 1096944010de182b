#!/bin/sh
# Runs each formatter and linter on its kind of the given files. Called by `make lint`.
set -u
status=0
files=$(printf '%s\n' "$@")
jobs=$(getconf _NPROCESSORS_ONLN)

# each PATTERN BATCH COMMAND...: runs the command on the matching files, BATCH at a time.
each() {
    pattern=$1 batch=$2
    shift 2
    echo "$files" | grep -E "$pattern" | grep -v -e '^testdata/' -e '/seeds/' |
        xargs -r -n "$batch" -P "$jobs" "$@" || status=1
}

each '\.[ch]$' 50 clang-format --dry-run -Werror
# shellcheck disable=SC2086 # CC and C_FLAGS are lists of words
each '\.c$' 20 $CC $C_FLAGS -Werror -fsyntax-only
# shellcheck disable=SC2016 # the inner shell expands these
each '\.c$' 10 sh -c 'said=$(clang-tidy --quiet "$@" -- $C_FLAGS 2>&1) ||
    { printf "%s\n" "$said" | grep -v "generated\.$"; exit 1; }' clang-tidy
each '\.sh$|^\.ci/run$' 100 shellcheck
each '\.py$' 1000 ruff check -q
each '\.py$' 1000 ruff format -q --check
each '^(tools|tests/bench)/.*\.py$' 1000 "$PYTHON" -m mypy --strict --no-error-summary
each '^tests/node/real_node\.py$' 1 env MYPYPATH=tests/oracle "$PYTHON" -m mypy --strict --no-error-summary
"$PYTHON" tools/check_layers.py || status=1
sh tools/check-rule-names.sh || status=1
exit $status
