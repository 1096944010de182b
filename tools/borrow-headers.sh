#!/bin/sh
# borrow-headers.sh FOLDER: copies the headers of the third-party libraries there, and no header of
# the C library. A compiler for another system can then be given these without seeing Linux's.
set -eu
into=$1
# Debian keeps some of a library's headers in a folder for the processor.
processor=$(cc -print-multiarch)

# borrow PACKAGE NAME...
borrow() {
    from=$(sh "$(dirname "$0")/pkg-config.sh" --variable=includedir "$1")
    from=${from:-/usr/include} # cmocka's package does not say
    shift
    for name in "$@"; do
        for path in "$from/$name" "$from/$processor/$name"; do
            if [ -e "$path" ]; then cp -RLp "$path" "$into/"; fi
        done
    done
}

mkdir -p "$into"
borrow yaml-0.1 yaml.h
borrow libfyaml libfyaml.h libfyaml
borrow libpcre2-8 pcre2.h
borrow libcjson cjson
borrow libarchive archive.h archive_entry.h
borrow libcrypto openssl
borrow libcurl curl
borrow cmocka cmocka.h
