#!/bin/sh
# run-fuzzers.sh BUILD-FOLDER FLAGS NAME...: runs each fuzzer from its seeds. New inputs, logs and
# crashing inputs stay in the build folder.
set -u
build=$1 flags=$2
shift 2
status=0
for name in "$@"; do
    mkdir -p "$build/corpus/$name"
    # shellcheck disable=SC2086 # a list of words
    if "$build/fuzz_$name" $flags -timeout=20 -rss_limit_mb=3072 -max_len=8192 \
        -artifact_prefix="$build/$name-" "$build/corpus/$name" "tests/fuzz/seeds/$name" \
        >"$build/$name.log" 2>&1; then
        echo "fuzz $name: $(tail -n 1 "$build/$name.log")"
    else
        tail -n 40 "$build/$name.log"
        echo "fuzz $name: FAILED, see $build/$name.log"
        status=1
    fi
done
exit $status
