/* The part of libcrypto that is loaded on first use. Private to this folder. */
#ifndef PREFLIGHT_BASE_CRYPTO_LIBCRYPTO_H
#define PREFLIGHT_BASE_CRYPTO_LIBCRYPTO_H

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "base/os/system/dynlib.h"

/* clang-format off */
#define LIBCRYPTO_FUNCTIONS(X)                                                                     \
    X(ASN1_INTEGER_set_uint64) X(ASN1_TIME_adj) X(BIO_ctrl) X(BIO_free) X(BIO_new)                 \
    X(BIO_new_mem_buf) X(BIO_s_mem) X(EVP_CIPHER_CTX_free) X(EVP_CIPHER_CTX_new)                   \
    X(EVP_CIPHER_CTX_set_padding) X(EVP_CipherInit) X(EVP_CipherUpdate) X(EVP_PBE_scrypt)          \
    X(EVP_PKEY_CTX_free) X(EVP_PKEY_CTX_new) X(EVP_PKEY_CTX_new_from_name) X(EVP_PKEY_Q_keygen)    \
    X(EVP_PKEY_free) X(EVP_PKEY_generate) X(EVP_PKEY_is_a) X(EVP_PKEY_keygen_init)                 \
    X(EVP_PKEY_paramgen_init) X(EVP_aes_256_cbc) X(EVP_sha256) X(GENERAL_NAMES_free)               \
    X(GENERAL_NAMES_new) X(OPENSSL_sk_push) X(PEM_read_bio_PrivateKey) X(PEM_read_bio_X509)        \
    X(PEM_write_bio_PrivateKey) X(PEM_write_bio_PrivateKey_traditional) X(PEM_write_bio_X509)      \
    X(X509V3_EXT_conf_nid) X(X509V3_set_ctx) X(X509_EXTENSION_free) X(X509_NAME_add_entry_by_NID)  \
    X(X509_add1_ext_i2d) X(X509_add_ext) X(X509_check_private_key) X(X509_free)                    \
    X(X509_get0_subject_key_id) X(X509_get_serialNumber) X(X509_get_subject_name)                  \
    X(X509_getm_notAfter) X(X509_getm_notBefore) X(X509_new) X(X509_set_issuer_name)               \
    X(X509_set_pubkey) X(X509_set_version) X(X509_sign) X(a2i_GENERAL_NAME)
/* clang-format on */

DYNLIB_TYPE(Libcrypto, LIBCRYPTO_FUNCTIONS)

/* Unwinds through guard_fail when the library is not installed. */
const Libcrypto *libcrypto(void);

#endif
