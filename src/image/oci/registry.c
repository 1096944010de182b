/* The pull side of the OCI distribution specification, with token and basic log-in. */
#include "base/core/buf.h"
#include "base/core/encoding.h"
#include "base/net/http.h"
#include "base/os/file.h"
#include "image/oci/credentials.h"
#include "image/oci/digest.h"
#include "image/oci/repository.h"
#include "syntax/json/read.h"

#define MANIFEST_TYPES                                                                        \
    S("application/vnd.oci.image.index.v1+json, application/vnd.oci.image.manifest.v1+json, " \
      "application/vnd.docker.distribution.manifest.list.v2+json, "                           \
      "application/vnd.docker.distribution.manifest.v2+json")

enum { REPLY_SIZE_LIMIT = 1 << 20, LAYER_ATTEMPTS = 3 };

typedef struct {
    Repository base;
    Arena *arena;
    ImageRef ref;
    bool plain_http;
    HttpClient *http;
    Str url; /* ".../v2/NAME" */
    Str authorization;
    bool looked_for_login;
    Credentials login;
    Str login_problem; /* told only if going without a log-in fails */
    RegistryFailure failure;
} Registry;

/* A parameter of `Bearer realm="...",service="..."`. Commas occur inside quotes. */
static Str challenge_parameter(Str challenge, const char *wanted)
{
    Str scheme, name, value, rest = challenge;
    str_next_word(&rest, &scheme);
    while (str_cut(rest, '=', &name, &rest)) {
        bool quoted = str_starts(rest, S("\""));
        str_cut(str_drop(rest, quoted), quoted ? '"' : ',', &value, &rest);
        if (str_eq_nocase(str_trim(str_strip_prefix(str_trim(name), S(","))), str_from(wanted)))
            return value;
    }
    return (Str){0};
}

static Str find_challenge(Str headers, Str scheme)
{
    for (Str value; http_next_header(&headers, "WWW-Authenticate", &value);)
        if (str_eq_nocase(str_slice(value, 0, scheme.len), scheme))
            return value;
    return (Str){0};
}

static bool unreachable(const Registry *r, const HttpResponse *response, Str *why)
{
    const char *advice = "";
    if (response->failure == HTTP_FAILED_CERTIFICATE)
        advice = "; give its authority with --registry-ca FILE";
    else if (response->failure == HTTP_FAILED_TLS && !r->plain_http)
        advice = "; if it speaks plain HTTP, allow that with --plain-http HOST";
    *why = str_format(r->arena, "%.*s: %.*s%s", STR_ARG(r->ref.registry), STR_ARG(response->why),
                      advice);
    return false;
}

static bool denied(const Registry *r, Str *why)
{
    Arena *a = r->arena;
    Str host = r->ref.registry;
    if (r->login_problem.len)
        *why = str_format(a, "%.*s wants a log-in, and %.*s", STR_ARG(host),
                          STR_ARG(r->login_problem));
    else if (r->login.user.len || r->login.identity_token.len || r->login.access_token.len)
        *why = str_format(a, "%.*s refused the log-in (unauthorized), or has no such repository",
                          STR_ARG(host));
    else
        *why = str_format(a,
                          "%.*s wants a log-in (unauthorized), or has no such repository; run "
                          "`docker login %.*s`",
                          STR_ARG(host), STR_ARG(host));
    return false;
}

static HttpRequest token_request(const Registry *r, Str realm, Str service)
{
    Arena *a = r->arena;
    Buf form = {.arena = a};
    Str scope = str_format(a, "repository:%.*s:pull", STR_ARG(r->ref.repository));
    buf_printf(&form, "scope=%s", percent_encode(a, scope, "").ptr);
    if (service.len)
        buf_printf(&form, "&service=%s", percent_encode(a, service, "").ptr);
    if (r->login.identity_token.len) {
        buf_printf(&form, "&grant_type=refresh_token&client_id=preflight&refresh_token=%s",
                   percent_encode(a, r->login.identity_token, "").ptr);
        return (HttpRequest){.url = realm,
                             .content_type = S("application/x-www-form-urlencoded"),
                             .body = buf_str(&form)};
    }
    return (HttpRequest){
        .url = str_format(a, "%.*s%c%s", STR_ARG(realm), str_contains(realm, S("?")) ? '&' : '?',
                          buf_cstr(&form)),
        .authorization =
            r->login.user.len ? http_basic(a, r->login.user, r->login.password) : (Str){0},
    };
}

static bool fetch_token(Registry *r, Str challenge, Str *why)
{
    Arena *a = r->arena;
    Str realm = challenge_parameter(challenge, "realm");
    if (!str_starts(realm, S("https://")) && !(r->plain_http && str_starts(realm, S("http://")))) {
        *why = str_format(a, "%.*s names a token service that is not reached by HTTPS",
                          STR_ARG(r->ref.registry));
        return false;
    }
    HttpRequest request = token_request(r, realm, challenge_parameter(challenge, "service"));
    HttpResponse response;
    if (!http_fetch(r->http, a, &request, REPLY_SIZE_LIMIT, &response))
        return unreachable(r, &response, why);
    if (response.status == 401 || response.status == 403)
        return denied(r, why);
    const cJSON *reply = json_read(a, response.body);
    Str token = json_read_text(reply, "token");
    token = token.len ? token : json_read_text(reply, "access_token");
    if (response.status != 200 || !token.len) {
        *why = str_format(a, "the token service of %.*s gave no token (HTTP %d)",
                          STR_ARG(r->ref.registry), response.status);
        return false;
    }
    r->authorization = http_bearer(a, token);
    return true;
}

static bool log_in(Registry *r, Str headers, Str *why)
{
    if (!r->looked_for_login && !credentials_find(r->arena, &r->ref, &r->login, &r->login_problem))
        r->login = (Credentials){0};
    r->looked_for_login = true;
    Str bearer = find_challenge(headers, S("Bearer"));
    if (bearer.len && r->login.access_token.len)
        r->authorization = http_bearer(r->arena, r->login.access_token);
    else if (bearer.len)
        return fetch_token(r, bearer, why);
    else if (r->login.user.len && find_challenge(headers, S("Basic")).len)
        r->authorization = http_basic(r->arena, r->login.user, r->login.password);
    else
        return denied(r, why);
    return true;
}

/* Only a registry's own error code shows that something does not exist: any server can say 404. */
static bool refused(Registry *r, const HttpResponse *response, Str *why)
{
    Arena *a = r->arena;
    if ((response->status == 401 || response->status == 403) && !response->redirected_away)
        return denied(r, why);
    Str body = response->body;
    if (!body.len)
        stream_read_all(a, response->stream, REPLY_SIZE_LIMIT, &body, why);
    const cJSON *errors = cJSON_GetObjectItem(json_read(a, body), "errors");
    Str code = json_read_text(cJSON_GetArrayItem(errors, 0), "code");
    if (response->status == 404 && STR_IN(code, "MANIFEST_UNKNOWN", "NOT_FOUND"))
        r->failure = REGISTRY_NO_SUCH_TAG;
    else if (response->status == 404 && str_is(code, "NAME_UNKNOWN"))
        r->failure = REGISTRY_NO_SUCH_NAME;
    *why = str_format(a, "%.*s answered HTTP %d%s%.*s", STR_ARG(r->ref.registry), response->status,
                      code.len ? " " : "", STR_ARG(str_excerpt(a, code, 40)));
    return false;
}

typedef enum { GET_MANIFEST, GET_CONFIG, GET_LAYER } Wanted;

/* Logs in when challenged, which also renews a token that has expired. */
static bool get(Registry *r, Wanted wanted, Str name, HttpResponse *response, Str *why)
{
    Arena *a = r->arena;
    HttpRequest request = {
        .url = str_format(a, "%s/%s/%.*s", r->url.ptr,
                          wanted == GET_MANIFEST ? "manifests" : "blobs", STR_ARG(name)),
        .accept = wanted == GET_MANIFEST ? MANIFEST_TYPES : (Str){0},
    };
    for (bool fresh = false;; fresh = true) {
        request.authorization = r->authorization;
        if (wanted == GET_LAYER ? !http_open(r->http, a, &request, response)
                                : !http_fetch(r->http, a, &request, MANIFEST_SIZE_LIMIT, response))
            return unreachable(r, response, why);
        if (response->status == 200)
            return true;
        if (response->status != 401 || response->redirected_away || fresh)
            return refused(r, response, why);
        if (!log_in(r, response->headers, why))
            return false;
    }
}

static bool registry_document(Repository *self, const Descriptor *blob, bool is_manifest,
                              Str *bytes, Str *why)
{
    HttpResponse response;
    if (!get((Registry *)self, is_manifest ? GET_MANIFEST : GET_CONFIG, blob->digest, &response,
             why))
        return false;
    *bytes = response.body;
    return true;
}

static void registry_layers(Repository *self, LayerFetch *fetches, size_t count)
{
    for (LayerFetch *fetch = fetches; fetch < fetches + count; fetch++) {
        for (int attempt = 1; !fetch->done; attempt++) {
            HttpResponse response;
            if (!get((Registry *)self, GET_LAYER, fetch->blob->digest, &response, &fetch->why))
                return;
            if (!fetch->read(fetch, response.stream) &&
                (!fetch->interrupted || attempt == LAYER_ATTEMPTS))
                return;
        }
    }
}

static bool read_root(Registry *r, Str *why)
{
    Arena *a = r->arena;
    HttpResponse response;
    if (!get(r, GET_MANIFEST, str_or(r->ref.digest, r->ref.tag), &response, why))
        return false;
    Str promised =
            r->ref.digest.len ? r->ref.digest : http_header(&response, "Docker-Content-Digest"),
        cause;
    if (!image_manifest_parse(a, response.body, &r->base.root, &cause))
        *why = str_concat(a, S("its manifest "), cause);
    else if (image_digest_is_valid(promised) &&
             !str_eq(promised, image_digest_of(a, promised, response.body)))
        *why = str_format(a, "its manifest does not match the digest %.*s",
                          STR_ARG(image_digest_short(promised)));
    else
        return true;
    return false;
}

/* The one given, else the one that Docker would use for this host. */
static Str authority_file(Arena *a, Str host, const RegistryOptions *options)
{
    Str installed = str_format(a, "/etc/docker/certs.d/%.*s/ca.crt", STR_ARG(host));
    return options->ca_file.len || file_info(installed).kind != FILE_REGULAR ? options->ca_file
                                                                             : installed;
}

Repository *repository_open_registry(Arena *a, const ImageRef *ref, const RegistryOptions *options,
                                     RegistryFailure *failure, Str *why)
{
    Registry *r = NEW(a, Registry);
    HttpOptions http = {.ca_file = authority_file(a, ref->registry, options), .ca_adds = true};
    *r = (Registry){
        .base = {.document = registry_document, .layers = registry_layers},
        .arena = a,
        .ref = *ref,
        .plain_http = strvec_has(&options->plain_http, ref->registry),
        .http = http_client_new(a, &http),
    };
    Str host = str_is(ref->registry, "docker.io") ? S("registry-1.docker.io") : ref->registry;
    r->url = str_format(a, "%s://%.*s/v2/%.*s", r->plain_http ? "http" : "https", STR_ARG(host),
                        STR_ARG(ref->repository));
    bool ok = read_root(r, why);
    *failure = r->failure;
    return ok ? &r->base : NULL;
}
