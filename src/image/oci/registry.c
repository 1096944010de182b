/* The pull side of the OCI distribution specification, with token and basic log-in. */
#include "image/oci/registry.h"

#include "base/core/buf.h"
#include "base/core/encoding.h"
#include "base/net/http.h"
#include "base/os/file.h"
#include "image/oci/credentials.h"
#include "image/oci/digest.h"
#include "syntax/json/read.h"

#define MANIFEST_TYPES                                                                        \
    S("application/vnd.oci.image.index.v1+json, application/vnd.oci.image.manifest.v1+json, " \
      "application/vnd.docker.distribution.manifest.list.v2+json, "                           \
      "application/vnd.docker.distribution.manifest.v2+json")

enum { REPLY_SIZE_LIMIT = 1 << 20, LAYER_ATTEMPTS = 3 };

struct Registry {
    Repository base;
    Arena *arena;
    ImageRef ref;
    bool plain_http;
    HttpClient *http;
    Str url; /* ".../v2/NAME" */
    Str authorization;
    Str helm_logins;
    bool looked_for_login;
    Credentials login;
    Str login_problem; /* told only if going without a log-in fails */
    RegistryFailure failure;
};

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
    else if (credentials_exist(&r->login))
        *why = str_format(a, "%.*s refused the log-in (unauthorized), or has no such repository",
                          STR_ARG(host));
    else
        *why = str_format(a,
                          "%.*s wants a log-in (unauthorized), or has no such repository; run "
                          "`%s login %.*s`",
                          STR_ARG(host), r->helm_logins.len ? "helm registry" : "docker",
                          STR_ARG(host));
    return false;
}

static HttpRequest token_request(Arena *a, Str challenge, Str scope, const Credentials *login)
{
    Buf form = {.arena = a};
    Str realm = challenge_parameter(challenge, "realm");
    Str service = challenge_parameter(challenge, "service");
    buf_printf(&form, "scope=%s", percent_encode(a, scope, "").ptr);
    if (service.len)
        buf_printf(&form, "&service=%s", percent_encode(a, service, "").ptr);
    if (login->identity_token.len) {
        buf_printf(&form, "&grant_type=refresh_token&client_id=preflight&refresh_token=%s",
                   percent_encode(a, login->identity_token, "").ptr);
        return (HttpRequest){.url = realm,
                             .content_type = S("application/x-www-form-urlencoded"),
                             .body = buf_str(&form)};
    }
    return (HttpRequest){
        .url = str_format(a, "%.*s%c%s", STR_ARG(realm), str_contains(realm, S("?")) ? '&' : '?',
                          buf_cstr(&form)),
        .authorization = login->user.len ? http_basic(a, login->user, login->password) : (Str){0},
    };
}

static bool fetch_token(Registry *r, const HttpRequest *request, Str *authorization, Str *why)
{
    Arena *a = r->arena;
    Str realm = request->url;
    if (!str_starts(realm, S("https://")) && !(r->plain_http && str_starts(realm, S("http://")))) {
        *why = str_format(a, "%.*s names a token service that is not reached by HTTPS",
                          STR_ARG(r->ref.registry));
        return false;
    }
    HttpResponse response;
    if (!http_fetch(r->http, a, request, REPLY_SIZE_LIMIT, &response))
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
    *authorization = http_bearer(a, token);
    return true;
}

static bool log_in(Registry *r, Str headers, Str *why)
{
    Arena *a = r->arena;
    if (!r->looked_for_login &&
        !credentials_find(a, &r->ref, r->helm_logins, &r->login, &r->login_problem))
        r->login = (Credentials){0};
    r->looked_for_login = true;
    Str bearer = find_challenge(headers, S("Bearer"));
    if (bearer.len && r->login.access_token.len) {
        r->authorization = http_bearer(a, r->login.access_token);
    } else if (bearer.len) {
        Str scope = str_format(a, "repository:%.*s:pull", STR_ARG(r->ref.repository));
        HttpRequest request = token_request(a, bearer, scope, &r->login);
        return fetch_token(r, &request, &r->authorization, why);
    } else if (r->login.user.len && find_challenge(headers, S("Basic")).len) {
        r->authorization = http_basic(a, r->login.user, r->login.password);
    } else {
        return denied(r, why);
    }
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

enum { STREAMED = 0 }; /* as a limit: the body is left to be read */

static bool send(Registry *r, const HttpRequest *request, size_t limit, HttpResponse *response,
                 Str *why)
{
    bool answered = limit == STREAMED ? http_open(r->http, r->arena, request, response)
                                      : http_fetch(r->http, r->arena, request, limit, response);
    return answered || unreachable(r, response, why);
}

/* A registry may be a front for another, which wants a token of its own. The user's log-in is not
 * for that host, so we ask as nobody, and the token serves this one request. */
static bool send_elsewhere(Registry *r, HttpRequest request, size_t limit, HttpResponse *response,
                           Str *why)
{
    Str bearer = find_challenge(response->headers, S("Bearer"));
    if (!bearer.len)
        return true;
    HttpRequest token =
        token_request(r->arena, bearer, challenge_parameter(bearer, "scope"), &(Credentials){0});
    request.url = response->url;
    if (!fetch_token(r, &token, &request.authorization, why) ||
        !send(r, &request, limit, response, why))
        return false;
    response->redirected_away = true;
    return true;
}

/* Logs in when challenged, which also renews a token that has expired. */
static bool get(Registry *r, const char *folder, Str name, size_t limit, HttpResponse *response,
                Str *why)
{
    HttpRequest request = {
        .url = str_format(r->arena, "%s/%s/%.*s", r->url.ptr, folder, STR_ARG(name)),
        .accept = str_is(S("manifests"), folder) ? MANIFEST_TYPES : (Str){0},
        .authorization = r->authorization,
    };
    if (!send(r, &request, limit, response, why))
        return false;
    if (response->status == 401 && !response->redirected_away) {
        if (!log_in(r, response->headers, why))
            return false;
        request.authorization = r->authorization;
        if (!send(r, &request, limit, response, why))
            return false;
    }
    bool other_wants_token = response->status == 401 && response->redirected_away;
    if (other_wants_token && !send_elsewhere(r, request, limit, response, why))
        return false;
    return response->status == 200 || refused(r, response, why);
}

static bool registry_document(Repository *self, const Descriptor *blob, bool is_manifest,
                              Str *bytes, Str *why)
{
    HttpResponse response;
    if (!get((Registry *)self, is_manifest ? "manifests" : "blobs", blob->digest,
             MANIFEST_SIZE_LIMIT, &response, why))
        return false;
    *bytes = response.body;
    return true;
}

static void registry_layers(Repository *self, LayerFetch *fetches, size_t count)
{
    for (LayerFetch *fetch = fetches; fetch < fetches + count; fetch++) {
        for (int attempt = 1; !fetch->done; attempt++) {
            HttpResponse response;
            if (!get((Registry *)self, "blobs", fetch->blob->digest, STREAMED, &response,
                     &fetch->why))
                return;
            if (!fetch->read(fetch, response.stream) &&
                (!fetch->interrupted || attempt == LAYER_ATTEMPTS))
                return;
        }
    }
}

static bool verify(Arena *a, const char *what, Str digest, Str bytes, Str *why)
{
    if (str_eq(digest, image_digest_of(a, digest, bytes)))
        return true;
    *why = str_format(a, "its %s does not match the digest %.*s", what,
                      STR_ARG(image_digest_short(digest)));
    return false;
}

bool registry_manifest(Registry *r, Str name, Str *bytes, Str *why)
{
    HttpResponse response;
    if (!get(r, "manifests", name, MANIFEST_SIZE_LIMIT, &response, why))
        return false;
    Str promised =
        image_digest_is_valid(name) ? name : http_header(&response, "Docker-Content-Digest");
    *bytes = response.body;
    return !image_digest_is_valid(promised) || verify(r->arena, "manifest", promised, *bytes, why);
}

bool registry_blob(Registry *r, Str digest, size_t limit, Str *bytes, Str *why)
{
    HttpResponse response;
    if (!get(r, "blobs", digest, limit, &response, why))
        return false;
    *bytes = response.body;
    return verify(r->arena, "content", digest, *bytes, why);
}

/* Only the query is taken from `Link: </v2/web/tags/list?n=100&last=1.2.0>; rel="next"`, so that
 * a link cannot lead our token to another host. */
bool registry_tags(Registry *r, StrVec *tags, Str *why)
{
    Arena *a = r->arena;
    Str page = S("list");
    for (int count = 0; count < REGISTRY_TAG_PAGE_LIMIT; count++) {
        HttpResponse response;
        if (!get(r, "tags", page, MANIFEST_SIZE_LIMIT, &response, why))
            return false;
        StrVec more =
            json_read_strings(a, cJSON_GetObjectItem(json_read(a, response.body), "tags"));
        VEC_APPEND(a, tags, &more);
        Str link, rest, query;
        str_cut(http_header(&response, "Link"), '>', &link, &rest);
        if (!more.len || !str_cut(link, '?', &rest, &query))
            return true;
        page = str_concat(a, S("list?"), query);
    }
    *why = str_format(a, "%.*s lists its tags on more than %d pages", STR_ARG(r->ref.registry),
                      REGISTRY_TAG_PAGE_LIMIT);
    return false;
}

/* The one given, else the one that Docker would use for this host. */
static Str authority_file(Arena *a, Str host, const RegistryOptions *options)
{
    Str installed = str_format(a, "/etc/docker/certs.d/%.*s/ca.crt", STR_ARG(host));
    return options->ca_file.len || file_info(installed).kind != FILE_REGULAR ? options->ca_file
                                                                             : installed;
}

Registry *registry_new(Arena *a, const ImageRef *ref, const RegistryOptions *options)
{
    Registry *r = NEW(a, Registry);
    HttpOptions http = {.ca_file = authority_file(a, ref->registry, options), .ca_adds = true};
    *r = (Registry){
        .base = {.document = registry_document, .layers = registry_layers},
        .arena = a,
        .ref = *ref,
        .plain_http = strvec_has(&options->plain_http, ref->registry),
        .helm_logins = options->helm_logins,
        .http = http_client_new(a, &http),
    };
    Str host = str_is(ref->registry, "docker.io") ? S("registry-1.docker.io") : ref->registry;
    r->url = str_format(a, "%s://%.*s/v2/%.*s", r->plain_http ? "http" : "https", STR_ARG(host),
                        STR_ARG(ref->repository));
    return r;
}

Repository *repository_open_registry(Arena *a, const ImageRef *ref, const RegistryOptions *options,
                                     RegistryFailure *failure, Str *why)
{
    Registry *r = registry_new(a, ref, options);
    Str text, cause;
    bool is_there = registry_manifest(r, str_or(ref->digest, ref->tag), &text, why);
    *failure = r->failure;
    if (!is_there)
        return NULL;
    if (image_manifest_parse(a, text, &r->base.root, &cause))
        return &r->base;
    *why = str_concat(a, S("its manifest "), cause);
    return NULL;
}
