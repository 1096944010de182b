/* Password hashes and AES. Each loads its library on first use, and unwinds through guard_fail if
 * that is missing or fails. */
#ifndef PREFLIGHT_BASE_CRYPTO_SECRET_H
#define PREFLIGHT_BASE_CRYPTO_SECRET_H

#include "base/core/str.h"

enum { AES_KEY_BYTES = 32, AES_BLOCK_BYTES = 16, BCRYPT_SALT_BYTES = 16, BCRYPT_MAX_BYTES = 72 };

/* $2a$10$... `password` ends at its first NUL. */
Str secret_bcrypt(Arena *a, Str password, Str salt);

/* 64 bytes, with N = 32768, r = 8 and p = 2. */
Str secret_scrypt(Arena *a, Str password, Str salt);

/* AES-256 in CBC mode, on whole blocks. `key` is cut or filled with zeros to AES_KEY_BYTES. */
Str secret_aes_cbc(Arena *a, Str key, Str iv, Str blocks, bool encrypt);

#endif
