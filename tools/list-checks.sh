#!/bin/sh
# Prints the registry of checks: each `const Check check_...` defined in the given C files.
set -eu
names=$(sed -n 's/^const Check \(check_[a-z0-9_]*\) = .*/\1/p' "$@" </dev/null | LC_ALL=C sort)
echo '#include "lint/engine.h"'
for name in $names; do echo "extern const Check $name;"; done
echo 'const Check *const lint_checks[] = {'
for name in $names; do echo "    &$name,"; done
echo '    NULL};'
echo 'const size_t lint_check_count = COUNT(lint_checks) - 1;'
