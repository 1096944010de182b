/* SHA digests. They come from libcrypto's static archive, so they cost no library load. */
#ifndef PREFLIGHT_BASE_CRYPTO_DIGEST_H
#define PREFLIGHT_BASE_CRYPTO_DIGEST_H

#include "base/core/str.h"

enum { DIGEST_MAX_BYTES = 64 };

typedef enum { DIGEST_SHA1, DIGEST_SHA256, DIGEST_SHA512 } DigestKind;

/* A digest in progress. It holds no resources, so it may be dropped at any point. */
typedef struct {
    DigestKind kind;
    uint64_t state[28];
} Digest;

void digest_init(Digest *digest, DigestKind kind);
void digest_update(Digest *digest, Str bytes);
Str digest_finish_hex(Arena *a, Digest *digest);

Str digest_hex(Arena *a, DigestKind kind, Str bytes);

Str digest_hmac_sha256(Arena *a, Str key, Str message);

#endif
