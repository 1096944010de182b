/* Keys and certificates. A deterministic render checks the arguments and gives a stand-in. */
#include <arpa/inet.h>

#include "base/core/encoding.h"
#include "base/crypto/certificate.h"
#include "template/sprig/family.h"

/* What making, using and reading a key count for against the step budget. */
enum { GENERATE_STEPS = 400000, SIGN_STEPS = 20000, READ_STEPS = 5000 };

static const GoField pair_fields[] = {{"Cert"}, {"Key"}};
static const GoType go_pair = {"sprig.certificate", "struct", VALUE_OBJECT, .fields = pair_fields,
                               .field_count = COUNT(pair_fields)};

static Value pair_value(Arena *a, KeyPair pair)
{
    Value fields[] = {value_string(pair.certificate), value_string(pair.key)};
    GoObject *object = NEW(a, GoObject);

    object->fields = arena_copy(a, fields, sizeof fields);
    return value_object(&go_pair, object);
}

static Str new_key(Call *call, KeyKind kind)
{
    bool is_large = kind == KEY_RSA_4096 || kind == KEY_DSA;
    if (funcs_skips_slow_work(call, is_large ? 4 * GENERATE_STEPS : GENERATE_STEPS))
        return key_pair_stand_in(call->arena).key;
    return key_generate(call->arena, kind);
}

static Value private_key(Call *call)
{
    static const struct {
        const char *name;
        KeyKind kind;
    } kinds[] = {{"", KEY_RSA_4096},
                 {"rsa", KEY_RSA_4096},
                 {"dsa", KEY_DSA},
                 {"ecdsa", KEY_ECDSA},
                 {"ed25519", KEY_ED25519}};

    for (size_t i = 0; i < COUNT(kinds); i++)
        if (str_is(arg_str(call, 0), kinds[i].name))
            return value_string(new_key(call, kinds[i].kind));
    return value_string(str_concat(call->arena, S("Unknown type "), arg_str(call, 0)));
}

static bool check_key(Call *call, Str pem)
{
    if (str_eq(pem, key_pair_stand_in(call->arena).key))
        return true;
    call_spend(call, READ_STEPS);
    if (!str_contains(pem, S("-----BEGIN ")))
        call_fail(call, "parsing private key: no PEM data in input");
    else if (!key_is_readable(call->arena, pem))
        call_fail(call, "parsing private key: no readable private key in the PEM data");
    return !call->failed;
}

static bool check_pair(Call *call, KeyPair pair)
{
    if (!str_eq(pair.certificate, key_pair_stand_in(call->arena).certificate)) {
        call_spend(call, READ_STEPS);
        if (!certificate_is_readable(call->arena, pair.certificate))
            call_fail(call, "unable to decode certificate");
    }
    return !call->failed && check_key(call, pair.key);
}

static Value custom_pair(Call *call)
{
    KeyPair pair;

    if (!base64_decode(call->arena, arg_str(call, 0), &pair.certificate, NULL))
        return call_fail(call, "unable to decode base64 certificate");
    if (!base64_decode(call->arena, arg_str(call, 1), &pair.key, NULL))
        return call_fail(call, "unable to decode base64 private key");
    return check_pair(call, pair) ? pair_value(call->arena, pair) : value_nil();
}

static bool is_ascii_text(Str s)
{
    for (size_t i = 0; i < s.len; i++)
        if (s.ptr[i] == '\0' || (s.ptr[i] & 0x80))
            return false;
    return true;
}

static bool is_ip_address(Arena *a, Str s)
{
    struct in6_addr address;

    return is_ascii_text(s) &&
           inet_pton(str_contains(s, S(":")) ? AF_INET6 : AF_INET, str_cstr(a, s), &address) == 1;
}

static bool read_names(Call *call, Value list, bool addresses, StrVec *out)
{
    for (size_t i = 0; i < list.len && !call->failed; i++) {
        Str text = format_value(call->arena, list.as.items[i]);
        if (list.as.items[i].type != &go_string)
            call_fail(call, "error %s: %.*s is not a string",
                      addresses ? "parsing ip" : "processing alternate dns name", STR_ARG(text));
        else if (addresses && !is_ip_address(call->arena, text))
            call_fail(call, "error parsing ip: %.*s", STR_ARG(text));
        else if (!is_ascii_text(text))
            call_fail(
                call,
                "error creating certificate: x509: \"%.*s\" cannot be encoded as an IA5String",
                STR_ARG(text));
        VEC_PUSH(call->arena, out, text);
    }
    return !call->failed;
}

/* The key is the argument at `key_index`, if the function has so many. */
static Value issue(Call *call, CertificateRequest *request, int64_t days, size_t key_index)
{
    bool has_key = key_index < call->count;
    KeyPair pair;

    if (has_key && !check_key(call, arg_str(call, key_index)))
        return value_nil();
    request->key = has_key ? arg_str(call, key_index) : new_key(call, KEY_RSA_2048);
    if (funcs_skips_slow_work(call, SIGN_STEPS))
        return pair_value(call->arena,
                          (KeyPair){key_pair_stand_in(call->arena).certificate, request->key});

    Time now = funcs_now(call);
    request->common_name = arg_str(call, 0);
    request->not_before = now.seconds;
    request->not_after =
        datetime_add(now, (int64_t)((uint64_t)days * SECONDS_PER_DAY * NANOS_PER_SECOND)).seconds;
    memcpy(&request->serial, funcs_random_bytes(call, sizeof request->serial).ptr,
           sizeof request->serial);
    const char *problem = certificate_create(call->arena, request, &pair);
    return problem ? call_fail(call, "error creating certificate: %s", problem)
                   : pair_value(call->arena, pair);
}

/* NAME DAYS [KEY] */
static Value authority(Call *call)
{
    return issue(call, &(CertificateRequest){.is_authority = true}, arg_int(call, 1), 2);
}

static Value issue_leaf(Call *call, const KeyPair *issuer)
{
    CertificateRequest request = {.issuer = issuer};

    if (!read_names(call, call->args[1], true, &request.ip_addresses) ||
        !read_names(call, call->args[2], false, &request.dns_names))
        return value_nil();
    return issue(call, &request, arg_int(call, 3), issuer ? 5 : 4);
}

/* NAME ADDRESSES DNS-NAMES DAYS [KEY] */
static Value self_signed(Call *call)
{
    return issue_leaf(call, NULL);
}

/* NAME ADDRESSES DNS-NAMES DAYS AUTHORITY [KEY]. Every pair was checked when it was made. */
static Value signed_by(Call *call)
{
    const Value *fields = call->args[4].as.object->fields;

    return issue_leaf(call, &(KeyPair){value_str(fields[0]), value_str(fields[1])});
}

static const Function functions[] = {
    FUNCTION("buildCustomCert", custom_pair, &go_string, &go_string),
    FUNCTION("genCA", authority, &go_string, &go_int),
    FUNCTION("genCAWithKey", authority, &go_string, &go_int, &go_string),
    FUNCTION("genPrivateKey", private_key, &go_string),
    FUNCTION("genSelfSignedCert", self_signed, &go_string, &go_list, &go_list, &go_int),
    FUNCTION("genSelfSignedCertWithKey", self_signed, &go_string, &go_list, &go_list, &go_int,
             &go_string),
    FUNCTION("genSignedCert", signed_by, &go_string, &go_list, &go_list, &go_int, &go_pair),
    FUNCTION("genSignedCertWithKey", signed_by, &go_string, &go_list, &go_list, &go_int, &go_pair,
             &go_string),
};

const FunctionTable funcs_certificates = FUNCTION_TABLE(functions);
