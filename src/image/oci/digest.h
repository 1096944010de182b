/* Content digests: "sha256:" or "sha512:" and lower-case hexadecimal digits. */
#ifndef PREFLIGHT_IMAGE_OCI_DIGEST_H
#define PREFLIGHT_IMAGE_OCI_DIGEST_H

#include "base/archive/stream.h"

/* A valid digest is safe in a path and in a URL. */
bool image_digest_is_valid(Str digest);
/* With the algorithm of `like`; SHA-256 if that is empty. */
Str image_digest_of(Arena *a, Str like, Str bytes);
/* "sha256:0123456789ab", for messages. */
Str image_digest_short(Str digest);

/* Hashes the bytes of a stream as they pass. */
typedef struct DigestTap DigestTap;
DigestTap *image_digest_tap(Arena *a, Str like, Stream input);
Stream image_digest_tap_stream(DigestTap *tap);
/* Call it once, when the stream has ended. */
Str image_digest_tap_result(DigestTap *tap, Arena *a);

#endif
