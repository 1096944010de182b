/* Private keys and X.509 certificates, in PEM. libcrypto is loaded on first use; these unwind
 * through guard_fail if it is missing or fails on good input. */
#ifndef PREFLIGHT_BASE_CRYPTO_CERTIFICATE_H
#define PREFLIGHT_BASE_CRYPTO_CERTIFICATE_H

#include "base/core/str.h"

typedef enum { KEY_RSA_2048, KEY_RSA_4096, KEY_DSA, KEY_ECDSA, KEY_ED25519 } KeyKind;

typedef struct {
    Str certificate, key;
} KeyPair;

/* For TLS servers and clients. Names and addresses are valid, and hold no NUL. */
typedef struct {
    Str common_name;
    StrVec dns_names, ip_addresses;
    int64_t not_before, not_after; /* Unix seconds */
    uint64_t serial;
    bool is_authority;
    Str key;
    const KeyPair *issuer; /* NULL to sign it with its own key */
} CertificateRequest;

Str key_generate(Arena *a, KeyKind kind);
/* An encrypted key is not readable. */
bool key_is_readable(Arena *a, Str pem);
bool certificate_is_readable(Arena *a, Str pem);

/* The keys and the issuer's certificate are readable. Returns what prevents signing, or NULL. */
const char *certificate_create(Arena *a, const CertificateRequest *request, KeyPair *out);

/* A matching Ed25519 pair that is the same every time and protects nothing: its key is all zeros.
 * It needs no library. */
KeyPair key_pair_stand_in(Arena *a);

#endif
