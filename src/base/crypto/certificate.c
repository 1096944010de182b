/* Certificates with the extensions that Go's x509 package gives Sprig's. */
#include "base/crypto/certificate.h"

#include "base/core/encoding.h"
#include "base/core/guard.h"
#include "base/crypto/libcrypto.h"

/* Every handle of one job, released together. */
typedef struct {
    const Libcrypto *lib;
    Arena *arena;
    EVP_PKEY *key, *issuer_key, *parameters;
    EVP_PKEY_CTX *generator;
    X509 *certificate, *issuer;
    GENERAL_NAMES *names;
    BIO *stream;
    GuardCleanup cleanup;
} Job;

static void release_job(void *context)
{
    Job *job = context;

    job->lib->EVP_PKEY_free(job->key);
    job->lib->EVP_PKEY_free(job->issuer_key);
    job->lib->EVP_PKEY_free(job->parameters);
    job->lib->EVP_PKEY_CTX_free(job->generator);
    job->lib->X509_free(job->certificate);
    job->lib->X509_free(job->issuer);
    job->lib->GENERAL_NAMES_free(job->names);
    job->lib->BIO_free(job->stream);
}

/* End it with guard_pop(&job->cleanup). */
static void job_begin(Job *job, Arena *a)
{
    *job = (Job){.lib = libcrypto(), .arena = a};
    guard_push(&job->cleanup, release_job, job);
}

static void require(bool ok)
{
    if (!ok)
        guard_fail("libcrypto could not make a key or a certificate");
}

/* Reads `*text`, or collects output when `text` is NULL. */
static BIO *open_stream(Job *job, const Str *text)
{
    job->lib->BIO_free(job->stream);
    job->stream = text ? job->lib->BIO_new_mem_buf(text->len ? text->ptr : "", (int)text->len)
                       : job->lib->BIO_new(job->lib->BIO_s_mem());
    require(job->stream);
    return job->stream;
}

static Str stream_text(Job *job)
{
    char *text;
    long len = job->lib->BIO_ctrl(job->stream, BIO_CTRL_INFO, 0, &text);

    return str_copy(job->arena, (Str){text, (size_t)len});
}

/* Without this, libcrypto would prompt on the terminal. */
static int no_password(char *into, int size, int writing, void *context)
{
    (void)into, (void)size, (void)writing, (void)context;
    return -1;
}

static EVP_PKEY *read_key(Job *job, Str pem)
{
    return job->lib->PEM_read_bio_PrivateKey(open_stream(job, &pem), NULL, no_password, NULL);
}

static X509 *read_certificate(Job *job, Str pem)
{
    return job->lib->PEM_read_bio_X509(open_stream(job, &pem), NULL, no_password, NULL);
}

/* In the algorithm's own format where it has one, else PKCS #8. */
static Str write_key(Job *job)
{
    const Libcrypto *lib = job->lib;
    BIO *out = open_stream(job, NULL);

    if (lib->EVP_PKEY_is_a(job->key, "ED25519"))
        require(lib->PEM_write_bio_PrivateKey(out, job->key, NULL, NULL, 0, NULL, NULL));
    else
        require(
            lib->PEM_write_bio_PrivateKey_traditional(out, job->key, NULL, NULL, 0, NULL, NULL));
    return stream_text(job);
}

static void generate_dsa(Job *job)
{
    const Libcrypto *lib = job->lib;

    job->generator = lib->EVP_PKEY_CTX_new_from_name(NULL, "DSA", NULL);
    require(job->generator && lib->EVP_PKEY_paramgen_init(job->generator) > 0 &&
            lib->EVP_PKEY_generate(job->generator, &job->parameters) > 0);
    lib->EVP_PKEY_CTX_free(job->generator);
    job->generator = lib->EVP_PKEY_CTX_new(job->parameters, NULL);
    require(job->generator && lib->EVP_PKEY_keygen_init(job->generator) > 0 &&
            lib->EVP_PKEY_generate(job->generator, &job->key) > 0);
}

Str key_generate(Arena *a, KeyKind kind)
{
    Job job;

    job_begin(&job, a);
    if (kind == KEY_DSA)
        generate_dsa(&job);
    else if (kind == KEY_ECDSA)
        job.key = job.lib->EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    else if (kind == KEY_ED25519)
        job.key = job.lib->EVP_PKEY_Q_keygen(NULL, NULL, "ED25519");
    else
        job.key = job.lib->EVP_PKEY_Q_keygen(NULL, NULL, "RSA",
                                             (size_t)(kind == KEY_RSA_4096 ? 4096 : 2048));
    require(job.key);
    Str pem = write_key(&job);
    guard_pop(&job.cleanup);
    return pem;
}

bool key_is_readable(Arena *a, Str pem)
{
    Job job;

    job_begin(&job, a);
    bool readable = (job.key = read_key(&job, pem)) != NULL;
    guard_pop(&job.cleanup);
    return readable;
}

bool certificate_is_readable(Arena *a, Str pem)
{
    Job job;

    job_begin(&job, a);
    bool readable = (job.certificate = read_certificate(&job, pem)) != NULL;
    guard_pop(&job.cleanup);
    return readable;
}

static void add_extension(Job *job, int id, const char *setting)
{
    X509V3_CTX context = {0};

    job->lib->X509V3_set_ctx(&context, job->issuer, job->certificate, NULL, NULL, 0);
    X509_EXTENSION *extension = job->lib->X509V3_EXT_conf_nid(NULL, &context, id, setting);
    bool added = extension && job->lib->X509_add_ext(job->certificate, extension, -1);
    job->lib->X509_EXTENSION_free(extension);
    require(added);
}

static void add_names(Job *job, int type, const StrVec *names)
{
    VEC_EACH (text, names) {
        GENERAL_NAME *name =
            job->lib->a2i_GENERAL_NAME(NULL, NULL, NULL, type, str_cstr(job->arena, *text), 0);
        require(name && job->lib->OPENSSL_sk_push((OPENSSL_STACK *)job->names, name) > 0);
    }
}

static void add_extensions(Job *job, const CertificateRequest *request)
{
    add_extension(job, NID_key_usage,
                  request->is_authority ? "critical,digitalSignature,keyEncipherment,keyCertSign"
                                        : "critical,digitalSignature,keyEncipherment");
    add_extension(job, NID_ext_key_usage, "serverAuth,clientAuth");
    add_extension(job, NID_basic_constraints,
                  request->is_authority ? "critical,CA:TRUE" : "critical,CA:FALSE");
    if (request->is_authority)
        add_extension(job, NID_subject_key_identifier, "hash");
    if (job->issuer && job->lib->X509_get0_subject_key_id(job->issuer))
        add_extension(job, NID_authority_key_identifier, "keyid:always");
    if (request->dns_names.len + request->ip_addresses.len == 0)
        return;
    require((job->names = job->lib->GENERAL_NAMES_new()));
    add_names(job, GEN_DNS, &request->dns_names);
    add_names(job, GEN_IPADD, &request->ip_addresses);
    require(job->lib->X509_add1_ext_i2d(job->certificate, NID_subject_alt_name, job->names,
                                        request->common_name.len == 0, 0) > 0);
}

static void fill_in(Job *job, const CertificateRequest *request)
{
    const Libcrypto *lib = job->lib;
    X509 *x = job->certificate = lib->X509_new();
    Str name = request->common_name;

    require(x && lib->X509_set_version(x, X509_VERSION_3) && lib->X509_set_pubkey(x, job->key));
    require(lib->ASN1_INTEGER_set_uint64(lib->X509_get_serialNumber(x), request->serial));
    require(lib->ASN1_TIME_adj(lib->X509_getm_notBefore(x), request->not_before, 0, 0) &&
            lib->ASN1_TIME_adj(lib->X509_getm_notAfter(x), request->not_after, 0, 0));
    require(name.len == 0 || lib->X509_NAME_add_entry_by_NID(
                                 lib->X509_get_subject_name(x), NID_commonName, V_ASN1_UTF8STRING,
                                 (const unsigned char *)name.ptr, (int)name.len, -1, 0));
    require(
        lib->X509_set_issuer_name(x, lib->X509_get_subject_name(job->issuer ? job->issuer : x)));
    add_extensions(job, request);
}

static const char *create(Job *job, const CertificateRequest *request, KeyPair *out)
{
    const Libcrypto *lib = job->lib;
    EVP_PKEY *signer = job->key = read_key(job, request->key);

    if (request->issuer) {
        signer = job->issuer_key = read_key(job, request->issuer->key);
        require((job->issuer = read_certificate(job, request->issuer->certificate)));
    }
    require(job->key && signer);
    if (lib->EVP_PKEY_is_a(job->key, "DSA") || lib->EVP_PKEY_is_a(signer, "DSA"))
        return "x509: a DSA key cannot be used in a certificate";
    if (job->issuer && !lib->X509_check_private_key(job->issuer, signer))
        return "x509: provided PrivateKey doesn't match parent's PublicKey";
    fill_in(job, request);
    if (!lib->X509_sign(job->certificate, signer,
                        lib->EVP_PKEY_is_a(signer, "ED25519") ? NULL : lib->EVP_sha256()))
        return "x509: the key cannot sign";
    require(lib->PEM_write_bio_X509(open_stream(job, NULL), job->certificate));
    out->certificate = stream_text(job);
    out->key = write_key(job);
    return NULL;
}

const char *certificate_create(Arena *a, const CertificateRequest *request, KeyPair *out)
{
    Job job;

    job_begin(&job, a);
    const char *problem = create(&job, request, out);
    guard_pop(&job.cleanup);
    return problem;
}

static Str pem_block(Arena *a, const char *label, Str lines)
{
    return str_format(a, "-----BEGIN %s-----\n%.*s-----END %s-----\n", label, STR_ARG(lines),
                      label);
}

KeyPair key_pair_stand_in(Arena *a)
{
    static const char key[48] = "\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
    static const char certificate[] =
        "MIIBKTCB3KADAgECAgEBMAUGAytlcDATMREwDwYDVQQDDAhzdGFuZC1pbjAgFw0y\n"
        "NjEyMjUwODQ4NDVaGA8yMTI2MTIwMTA4NDg0NVowEzERMA8GA1UEAwwIc3RhbmQt\n"
        "aW4wKjAFBgMrZXADIQA7aie8zrakLWKjqNAqbw1zZTIVdx3iQ6Y6wEihi1naKaNT\n"
        "MFEwHQYDVR0OBBYEFIwwyX5/1UYM47li20zXWHnuzYq9MB8GA1UdIwQYMBaAFIww\n"
        "yX5/1UYM47li20zXWHnuzYq9MA8GA1UdEwEB/wQFMAMBAf8wBQYDK2VwA0EAYSmT\n"
        "Pkhq19jDzs6ww/0VIzf2p6gvit/e9c/xdYloS53lPzkF+XQwiYieUHCVxICmq2hh\n"
        "YqLyKVb6eOiNRBDoAA==\n";
    Str key_line = str_concat(a, base64_encode(a, (Str){key, sizeof key}), S("\n"));

    return (KeyPair){pem_block(a, "CERTIFICATE", str_from(certificate)),
                     pem_block(a, "PRIVATE KEY", key_line)};
}
