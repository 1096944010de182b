/* bcrypt from libcrypt; scrypt and AES from libcrypto. */
#include "base/crypto/secret.h"

#include "base/core/guard.h"
#include "base/crypto/libcrypto.h"

/* libxcrypt's interface, declared here because macOS has no <crypt.h>. The sizes are those of its
 * `struct crypt_data` and CRYPT_GENSALT_OUTPUT_SIZE. */
enum { CRYPT_WORK_BYTES = 32768, CRYPT_SETTING_BYTES = 192 };
char *crypt_gensalt_rn(const char *prefix, unsigned long cost, const char *salt, int salt_size,
                       char *setting, int setting_size);
char *crypt_rn(const char *password, const char *setting, void *work, int work_size);

#define CRYPT_FUNCTIONS(X) X(crypt_gensalt_rn) X(crypt_rn)
DYNLIB_DEFINE(Libcrypt, libcrypt_load, LIBRARY_CRYPT, CRYPT_FUNCTIONS)

Str secret_bcrypt(Arena *a, Str password, Str salt)
{
    enum { COST = 10 };
    const Libcrypt *lib = libcrypt_load();
    char *work = NEW_ARRAY(a, char, CRYPT_WORK_BYTES);
    char setting[CRYPT_SETTING_BYTES];
    const char *hash = NULL;

    if (lib &&
        lib->crypt_gensalt_rn("$2a$", COST, salt.ptr, (int)salt.len, setting, sizeof setting))
        hash = lib->crypt_rn(str_cstr(a, password), setting, work, CRYPT_WORK_BYTES);
    if (!hash)
        guard_fail("bcrypt needs libxcrypt (%s), which is not installed",
                   system_library_name(LIBRARY_CRYPT));
    return str_from(hash);
}

Str secret_scrypt(Arena *a, Str password, Str salt)
{
    enum { KEY_BYTES = 64, MEMORY_LIMIT = 64 << 20 };
    unsigned char *key = arena_bytes(a, KEY_BYTES);

    if (!libcrypto()->EVP_PBE_scrypt(password.ptr, password.len, (const unsigned char *)salt.ptr,
                                     salt.len, 32768, 8, 2, MEMORY_LIMIT, key, KEY_BYTES))
        guard_fail("libcrypto could not run scrypt");
    return (Str){(const char *)key, KEY_BYTES};
}

Str secret_aes_cbc(Arena *a, Str key, Str iv, Str blocks, bool encrypt)
{
    const Libcrypto *lib = libcrypto();
    unsigned char padded_key[AES_KEY_BYTES] = {0},
                  *out = arena_bytes(a, blocks.len + AES_BLOCK_BYTES);
    int len = 0;

    if (key.len > 0)
        memcpy(padded_key, key.ptr, MIN(key.len, sizeof padded_key));
    EVP_CIPHER_CTX *cipher = lib->EVP_CIPHER_CTX_new();
    bool ok = cipher &&
              lib->EVP_CipherInit(cipher, lib->EVP_aes_256_cbc(), padded_key,
                                  (const unsigned char *)iv.ptr, encrypt) &&
              lib->EVP_CIPHER_CTX_set_padding(cipher, 0) &&
              lib->EVP_CipherUpdate(cipher, out, &len, (const unsigned char *)blocks.ptr,
                                    (int)blocks.len);
    lib->EVP_CIPHER_CTX_free(cipher);
    if (!ok)
        guard_fail("libcrypto could not run AES");
    return (Str){(const char *)out, (size_t)len};
}
