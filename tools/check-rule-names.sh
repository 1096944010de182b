#!/bin/sh
# Refuses a rule's id or symbol under src/, where code asks a Check for its properties instead.
# Run by `make lint`, from the root of the tree.
set -eu
names=$(find lint -name '*.c' -exec sed -n 's/^const Check check_\([a-z0-9_]*\) = .*/\1/p' {} + |
    paste -s -d '|' -)
ids=$(echo "$names" | tr _ -)
if grep -rnE --include='*.[ch]' -e "\"($ids)\"" -e "\<check_($names)\>" src; then
    echo "these lines name a rule; use check_of() and a property of Check (lint/check.h)" >&2
    exit 1
fi
