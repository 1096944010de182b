#!/bin/sh
# Prints C source that holds the given text files.
set -eu
echo '#include "base/core/embedded.h"'
echo 'const EmbeddedFile embedded_packs[] = {'
for file in "$@"; do
    echo "{STR_INIT(\"$file\"), STR_INIT("
    LC_ALL=C sed 's/[\\"?]/\\&/g; s/^/"/; s/$/\\n"/' "$file"
    echo ')},'
done
echo '{{0}, {0}}};'
echo "const size_t embedded_pack_count = $#;"
