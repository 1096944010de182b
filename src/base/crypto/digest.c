/* Uses libcrypto's one-algorithm interfaces on purpose: the EVP ones load providers and a
 * configuration file first, which takes longer than rendering most charts. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include "base/crypto/digest.h"

#include <openssl/sha.h>

#include "base/core/encoding.h"

_Static_assert(sizeof(((Digest *)0)->state) >= sizeof(SHA512_CTX), "the state must fit");

void digest_init(Digest *digest, DigestKind kind)
{
    void *state = digest->state;

    digest->kind = kind;
    if (kind == DIGEST_SHA1)
        SHA1_Init(state);
    else if (kind == DIGEST_SHA256)
        SHA256_Init(state);
    else
        SHA512_Init(state);
}

void digest_update(Digest *digest, Str bytes)
{
    void *state = digest->state;

    if (digest->kind == DIGEST_SHA1)
        SHA1_Update(state, bytes.ptr, bytes.len);
    else if (digest->kind == DIGEST_SHA256)
        SHA256_Update(state, bytes.ptr, bytes.len);
    else
        SHA512_Update(state, bytes.ptr, bytes.len);
}

/* Either of these ends the digest. The first returns the number of bytes written. */
static size_t digest_finish(Digest *digest, unsigned char out[DIGEST_MAX_BYTES])
{
    void *state = digest->state;

    if (digest->kind == DIGEST_SHA1) {
        SHA1_Final(out, state);
        return SHA_DIGEST_LENGTH;
    }
    if (digest->kind == DIGEST_SHA256) {
        SHA256_Final(out, state);
        return SHA256_DIGEST_LENGTH;
    }
    SHA512_Final(out, state);
    return SHA512_DIGEST_LENGTH;
}

static Str finish_bytes(Arena *a, Digest *digest)
{
    unsigned char *out = arena_bytes(a, DIGEST_MAX_BYTES);
    return (Str){(const char *)out, digest_finish(digest, out)};
}

Str digest_finish_hex(Arena *a, Digest *digest)
{
    return hex_encode(a, finish_bytes(a, digest));
}

/* In one step: raw bytes, or lower-case hexadecimal. */
static Str digest_bytes(Arena *a, DigestKind kind, Str bytes)
{
    Digest digest;

    digest_init(&digest, kind);
    digest_update(&digest, bytes);
    return finish_bytes(a, &digest);
}

Str digest_hex(Arena *a, DigestKind kind, Str bytes)
{
    return hex_encode(a, digest_bytes(a, kind, bytes));
}

static Str keyed_sha256(Arena *a, Str key, char pad, Str message)
{
    char block[SHA256_CBLOCK];
    Digest digest;

    for (size_t i = 0; i < sizeof block; i++)
        block[i] = (char)((i < key.len ? key.ptr[i] : 0) ^ pad);
    digest_init(&digest, DIGEST_SHA256);
    digest_update(&digest, (Str){block, sizeof block});
    digest_update(&digest, message);
    return finish_bytes(a, &digest);
}

Str digest_hmac_sha256(Arena *a, Str key, Str message)
{
    if (key.len > SHA256_CBLOCK)
        key = digest_bytes(a, DIGEST_SHA256, key);
    return keyed_sha256(a, key, 0x5c, keyed_sha256(a, key, 0x36, message));
}
