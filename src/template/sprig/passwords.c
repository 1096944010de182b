/* bcrypt, derived passwords and AES. A deterministic render skips the hashes that are slow by
 * design, and gives results of the same form. */
#include "base/core/encoding.h"
#include "base/crypto/digest.h"
#include "base/crypto/secret.h"
#include "template/sprig/family.h"

/* What one slow hash counts for against the step budget. */
enum { SLOW_HASH_STEPS = 250000, CIPHER_STEPS = 100 };

static Str bcrypt_of(Call *call, Str password)
{
    if (password.len > BCRYPT_MAX_BYTES)
        return S("failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes");
    Str salt = funcs_random_bytes(call, BCRYPT_SALT_BYTES);
    if (funcs_skips_slow_work(call, SLOW_HASH_STEPS))
        return str_format(call->arena, "$2a$10$%.53s",
                          digest_hex(call->arena, DIGEST_SHA256, salt).ptr);
    return secret_bcrypt(call->arena, password, salt);
}

static Value bcrypt(Call *call)
{
    return value_string(bcrypt_of(call, arg_str(call, 0)));
}

static Value htpasswd(Call *call)
{
    Str user = arg_str(call, 0);

    if (str_contains(user, S(":")))
        return value_string(str_concat(call->arena, S("invalid username: "), user));
    return value_string(
        str_join(call->arena, (Str[]){user, bcrypt_of(call, arg_str(call, 1))}, 2, S(":")));
}

/* The Master Password algorithm's patterns, of equal length within a type, and their classes. */
static const struct {
    const char *type;
    size_t length;
    const char *patterns;
} password_types[] = {
    {"maximum", 20, "anoxxxxxxxxxxxxxxxxx axxxxxxxxxxxxxxxxxno"},
    {"long", 14,
     "CvcvnoCvcvCvcv CvcvCvcvnoCvcv CvcvCvcvCvcvno CvccnoCvcvCvcv CvccCvcvnoCvcv CvccCvcvCvcvno "
     "CvcvnoCvccCvcv CvcvCvccnoCvcv CvcvCvccCvcvno CvcvnoCvcvCvcc CvcvCvcvnoCvcc CvcvCvcvCvccno "
     "CvccnoCvccCvcv CvccCvccnoCvcv CvccCvccCvcvno CvcvnoCvccCvcc CvcvCvccnoCvcc CvcvCvccCvccno "
     "CvccnoCvcvCvcc CvccCvcvnoCvcc CvccCvcvCvccno"},
    {"medium", 8, "CvcnoCvc CvcCvcno"},
    {"short", 4, "Cvcn"},
    {"basic", 8, "aaanaaan aannaaan aaannaaa"},
    {"pin", 4, "nnnn"},
};

#define CAPITAL_CONSONANTS "BCDFGHJKLMNPQRSTVWXYZ"
#define SMALL_CONSONANTS "bcdfghjklmnpqrstvwxyz"
#define LETTERS "AEIOUaeiou" CAPITAL_CONSONANTS SMALL_CONSONANTS

static const char *const character_classes[] = {
    ['C'] = CAPITAL_CONSONANTS,
    ['c'] = SMALL_CONSONANTS,
    ['v'] = "aeiou",
    ['a'] = (LETTERS),
    ['n'] = "0123456789",
    ['o'] = "@&%?,=[]_:-+*$#!'^~;()/.",
    ['x'] = (LETTERS "0123456789!@#$%^&*()"),
};

static void add_big_endian(Buf *out, uint64_t number)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        buf_add_char(out, (char)(number >> shift));
}

static Buf scoped(Arena *a, Str name)
{
    Buf out = {.arena = a};

    buf_add(&out, S("com.lyndir.masterpassword"));
    add_big_endian(&out, name.len);
    buf_add(&out, name);
    return out;
}

static const unsigned char *password_seed(Call *call)
{
    Buf salt = scoped(call->arena, arg_str(call, 3)), site = scoped(call->arena, arg_str(call, 4));

    Str key = (funcs_skips_slow_work(call, SLOW_HASH_STEPS) ? digest_hmac_sha256 : secret_scrypt)(
        call->arena, arg_str(call, 2), buf_str(&salt));
    add_big_endian(&site, call->args[0].as.u);
    return (const unsigned char *)digest_hmac_sha256(call->arena, key, buf_str(&site)).ptr;
}

/* COUNTER TYPE PASSWORD USER SITE */
static Value derive_password(Call *call)
{
    size_t type = 0;

    while (type < COUNT(password_types) && !str_is(arg_str(call, 1), password_types[type].type))
        type++;
    if (type == COUNT(password_types))
        return value_string(
            str_concat(call->arena, S("cannot find password template "), arg_str(call, 1)));

    const unsigned char *seed = password_seed(call);
    const char *patterns = password_types[type].patterns;
    size_t length = password_types[type].length, count = (strlen(patterns) + 1) / (length + 1);
    char *password = arena_copy(call->arena, patterns + seed[0] % count * (length + 1), length);
    for (size_t i = 0; i < length; i++) {
        const char *class = character_classes[(unsigned char)password[i]];
        password[i] = class[seed[i + 1] % strlen(class)];
    }
    return value_string((Str){password, length});
}

/* The result is the IV and the padded text, in base64. */
static Value encrypt_aes(Call *call)
{
    Arena *a = call->arena;
    Str text = arg_str(call, 1);
    size_t padding = AES_BLOCK_BYTES - text.len % AES_BLOCK_BYTES;
    Buf padded = {.arena = a};

    if (text.len == 0)
        return call->args[1];
    call_spend(call, CIPHER_STEPS);
    buf_add(&padded, text);
    buf_repeat(&padded, (char)padding, padding);
    Str iv = funcs_random_bytes(call, AES_BLOCK_BYTES);
    Str blocks = secret_aes_cbc(a, arg_str(call, 0), iv, buf_str(&padded), true);
    return value_string(base64_encode(a, str_concat(a, iv, blocks)));
}

/* Sprig trusts the last byte to give the padding, so a wrong key may give garbage or fail. */
static Value decrypt_aes(Call *call)
{
    Str bytes;
    size_t fault;

    if (call->args[1].len == 0)
        return call->args[1];
    if (!base64_decode(call->arena, arg_str(call, 1), &bytes, &fault))
        return call_fail(call, "illegal base64 data at input byte %zu", fault);
    if (bytes.len <= AES_BLOCK_BYTES || bytes.len % AES_BLOCK_BYTES != 0)
        return call_fail(call, "crypto/cipher: input not full blocks");
    call_spend(call, CIPHER_STEPS);
    Str text = secret_aes_cbc(call->arena, arg_str(call, 0), bytes,
                              str_drop(bytes, AES_BLOCK_BYTES), false);
    size_t padding = (unsigned char)text.ptr[text.len - 1];
    if (padding > text.len)
        return call_fail(call, "runtime error: slice bounds out of range");
    return value_string(str_slice(text, 0, text.len - padding));
}

static const Function functions[] = {
    FUNCTION("bcrypt", bcrypt, &go_string),
    FUNCTION("decryptAES", decrypt_aes, &go_string, &go_string),
    FUNCTION("derivePassword", derive_password, &go_uint32, &go_string, &go_string, &go_string,
             &go_string),
    FUNCTION("encryptAES", encrypt_aes, &go_string, &go_string),
    FUNCTION("htpasswd", htpasswd, &go_string, &go_string),
};

const FunctionTable funcs_passwords = FUNCTION_TABLE(functions);
