/* Checks and computes content digests. */
#include "image/oci/digest.h"

#include "base/crypto/digest.h"

enum { SHORT_LENGTH = sizeof "sha256:" - 1 + 12 };

struct DigestTap {
    Digest digest;
    Stream input;
};

bool image_digest_is_valid(Str digest)
{
    Str algorithm, hex;
    str_cut(digest, ':', &algorithm, &hex);
    for (size_t i = 0; i < hex.len; i++)
        if (char_hex_value(hex.ptr[i]) < 0 || hex.ptr[i] != char_lower(hex.ptr[i]))
            return false;
    return (str_is(algorithm, "sha256") && hex.len == 64) ||
           (str_is(algorithm, "sha512") && hex.len == 128);
}

static void start(Digest *digest, Str like)
{
    digest_init(digest, str_starts(like, S("sha512:")) ? DIGEST_SHA512 : DIGEST_SHA256);
}

static Str finish(Arena *a, Digest *digest)
{
    Str prefix = digest->kind == DIGEST_SHA512 ? S("sha512:") : S("sha256:");
    return str_concat(a, prefix, digest_finish_hex(a, digest));
}

Str image_digest_of(Arena *a, Str like, Str bytes)
{
    Digest digest;
    start(&digest, like);
    digest_update(&digest, bytes);
    return finish(a, &digest);
}

Str image_digest_short(Str digest)
{
    return str_slice(digest, 0, SHORT_LENGTH);
}

static bool tap_next(void *self, Str *chunk, Str *why)
{
    DigestTap *tap = self;
    if (!stream_next(tap->input, chunk, why))
        return false;
    digest_update(&tap->digest, *chunk);
    return true;
}

DigestTap *image_digest_tap(Arena *a, Str like, Stream input)
{
    DigestTap *tap = NEW(a, DigestTap);
    tap->input = input;
    start(&tap->digest, like);
    return tap;
}

Stream image_digest_tap_stream(DigestTap *tap)
{
    return (Stream){.next = tap_next, .self = tap};
}

Str image_digest_tap_result(DigestTap *tap, Arena *a)
{
    return finish(a, &tap->digest);
}
