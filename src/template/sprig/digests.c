/* Checksums, base64 and base32. */
#include "base/core/encoding.h"
#include "base/crypto/digest.h"
#include "template/sprig/family.h"

static Value checksum(Call *call, DigestKind kind)
{
    call_spend(call, call->args[0].len / 64);
    return value_string(digest_hex(call->arena, kind, arg_str(call, 0)));
}

static Value sha1(Call *call)
{
    return checksum(call, DIGEST_SHA1);
}

static Value sha256(Call *call)
{
    return checksum(call, DIGEST_SHA256);
}

static Value sha512(Call *call)
{
    return checksum(call, DIGEST_SHA512);
}

static Value adler32(Call *call)
{
    enum { MODULUS = 65521 };
    Str s = arg_str(call, 0);
    uint32_t low = 1, high = 0;

    call_spend(call, s.len / 16);
    for (size_t i = 0; i < s.len; i++) {
        low = (low + (unsigned char)s.ptr[i]) % MODULUS;
        high = (high + low) % MODULUS;
    }
    return value_string(str_format(call->arena, "%u", high << 16 | low));
}

static Value encode64(Call *call)
{
    funcs_check_bytes(call, call->args[0].len, 1);
    return value_string(base64_encode(call->arena, arg_str(call, 0)));
}

static Value encode32(Call *call)
{
    funcs_check_bytes(call, call->args[0].len, 1);
    return value_string(base32_encode(call->arena, arg_str(call, 0)));
}

/* Bad input gives the message as the result. */
static Value decode(Call *call, bool (*read)(Arena *, Str, Str *, size_t *), int base)
{
    Str bytes;
    size_t fault;

    if (!read(call->arena, arg_str(call, 0), &bytes, &fault))
        bytes = str_format(call->arena, "illegal base%d data at input byte %zu", base, fault);
    return value_string(bytes);
}

static Value decode64(Call *call)
{
    return decode(call, base64_decode, 64);
}

static Value decode32(Call *call)
{
    return decode(call, base32_decode, 32);
}

static const Function functions[] = {
    FUNCTION("adler32sum", adler32, &go_string),
    FUNCTION("b32dec", decode32, &go_string),
    FUNCTION("b32enc", encode32, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "b64dec", decode64, &go_string),
    FUNCTION_THAT(TRAIT_EDITS | TRAIT_ONE_LINE, "b64enc", encode64, &go_string),
    FUNCTION("sha1sum", sha1, &go_string),
    FUNCTION_THAT(TRAIT_ONE_LINE, "sha256sum", sha256, &go_string),
    FUNCTION("sha512sum", sha512, &go_string),
};

const FunctionTable funcs_digests = FUNCTION_TABLE(functions);
