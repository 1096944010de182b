/* Drives libcurl's multi interface, so that a body can be pulled rather than pushed at us. */
#include "base/net/transfer.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

#include "base/net/proxy.h"
#include "base/os/process.h"
#include "base/os/system/dynlib.h"

/* clang-format off */
#define CURL_FUNCTIONS(X) \
    X(curl_global_init) X(curl_easy_init) X(curl_easy_cleanup) X(curl_easy_reset) \
    X(curl_easy_setopt) X(curl_easy_getinfo) X(curl_easy_pause) X(curl_easy_strerror) \
    X(curl_multi_init) X(curl_multi_cleanup) X(curl_multi_add_handle) \
    X(curl_multi_remove_handle) X(curl_multi_perform) X(curl_multi_poll) X(curl_multi_info_read) \
    X(curl_slist_append) X(curl_slist_free_all) X(curl_url) X(curl_url_set) X(curl_url_get) \
    X(curl_url_cleanup) X(curl_free)
/* clang-format on */

DYNLIB_DEFINE(Curl, curl_load, LIBRARY_CURL, CURL_FUNCTIONS)

enum { BODY_BUFFER_BYTES = 1 << 20, POLL_MILLISECONDS = 200 };

struct Transfer {
    Arena *arena;
    const Curl *lib;
    const HttpOptions *options;
    CURLM *multi;
    CURL *easy;
    struct curl_slist *request_headers, *connect_to;
    bool attached, finished, paused, has_headers;
    CURLcode result;
    char *headers, *body;
    size_t headers_len, body_len;
    int64_t patience; /* milliseconds left to wait: bytes earn them back, so a drip times out */
    char error[CURL_ERROR_SIZE];
};

/* Older versions of libcurl do not initialise themselves safely from several threads. */
static void initialise_once(void)
{
    const Curl *lib = curl_load();
    if (lib)
        lib->curl_global_init(CURL_GLOBAL_DEFAULT);
}

static const Curl *library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialise_once);
    return curl_load();
}

static void detach(Transfer *t)
{
    if (t->attached)
        t->lib->curl_multi_remove_handle(t->multi, t->easy);
    t->lib->curl_slist_free_all(t->request_headers);
    t->lib->curl_slist_free_all(t->connect_to);
    t->request_headers = t->connect_to = NULL;
    t->attached = t->finished = t->paused = t->has_headers = false;
    t->headers_len = t->body_len = 0;
    t->patience = INT32_MAX;
    t->result = CURLE_OK;
    t->error[0] = '\0';
}

static void close_transfer(void *self)
{
    Transfer *t = self;
    detach(t);
    t->lib->curl_easy_cleanup(t->easy);
    t->lib->curl_multi_cleanup(t->multi);
}

Transfer *transfer_new(Arena *a, const HttpOptions *options)
{
    Transfer *t = NEW(a, Transfer);
    *t = (Transfer){.arena = a, .lib = library(), .options = options};
    if (!t->lib)
        return t;
    t->headers = arena_bytes(a, HTTP_HEADER_LIMIT);
    t->body = arena_bytes(a, BODY_BUFFER_BYTES);
    t->multi = t->lib->curl_multi_init();
    t->easy = t->lib->curl_easy_init();
    arena_defer(a, close_transfer, t);
    return t;
}

/* ---- URLs ---- */

/* One part of `url`, after its part `changed` was set to `value` (if that is not empty). */
static Str url_part(Arena *a, Str url, CURLUPart changed, Str value, CURLUPart wanted)
{
    const Curl *lib = library();
    const char *url_text = str_cstr(a, url), *value_text = str_cstr(a, value);
    CURLU *parsed = lib ? lib->curl_url() : NULL;
    if (!parsed)
        return (Str){0};
    char *part = NULL;
    if (lib->curl_url_set(parsed, CURLUPART_URL, url_text, 0) == CURLUE_OK &&
        (!value.len || lib->curl_url_set(parsed, changed, value_text, 0) == CURLUE_OK))
        lib->curl_url_get(parsed, wanted, &part, wanted == CURLUPART_PORT ? CURLU_DEFAULT_PORT : 0);
    lib->curl_url_cleanup(parsed);
    Str result = str_copy(a, str_from(part));
    lib->curl_free(part);
    return result;
}

static Str url_get(Arena *a, Str url, CURLUPart wanted)
{
    return url_part(a, url, wanted, (Str){0}, wanted);
}

Str http_origin(Arena *a, Str url)
{
    Str scheme = url_get(a, url, CURLUPART_SCHEME);
    if (!STR_IN(scheme, "http", "https"))
        return (Str){0};
    return str_lower(a, str_format(a, "%s://%s:%s", scheme.ptr, url_get(a, url, CURLUPART_HOST).ptr,
                                   url_get(a, url, CURLUPART_PORT).ptr));
}

/* ---- Callbacks: they copy into fixed buffers, since they must not unwind ---- */

static size_t on_header(char *bytes, size_t size, size_t count, void *self)
{
    Transfer *t = self;
    Str line = {bytes, size * count};
    if (t->has_headers)
        return line.len;
    if (str_starts(line, S("HTTP/")))
        t->headers_len = 0;
    if (line.len > HTTP_HEADER_LIMIT - t->headers_len)
        return 0;
    memcpy(t->headers + t->headers_len, bytes, line.len);
    t->headers_len += line.len;
    long status = 0;
    t->lib->curl_easy_getinfo(t->easy, CURLINFO_RESPONSE_CODE, &status);
    t->has_headers = status >= 200 && !str_trim(line).len;
    t->patience = t->has_headers ? INT32_MAX : t->patience;
    return line.len;
}

static size_t on_body(char *bytes, size_t size, size_t count, void *self)
{
    Transfer *t = self;
    size_t len = size * count;
    if (len > BODY_BUFFER_BYTES - t->body_len) {
        t->paused = true;
        return CURL_WRITEFUNC_PAUSE;
    }
    memcpy(t->body + t->body_len, bytes, len);
    t->body_len += len;
    t->patience += (int64_t)len * 1000 / HTTP_SLOWEST_BYTES_PER_SECOND;
    return len;
}

/* ---- Setting a request up ---- */

#define SET(t, option, value) (t)->lib->curl_easy_setopt((t)->easy, (option), (value))

static void set_blob(Transfer *t, CURLoption option, Str data)
{
    struct curl_blob blob = {(void *)data.ptr, data.len, CURL_BLOB_COPY};
    if (data.len)
        SET(t, option, &blob);
}

static void set_trust(Transfer *t, Arena *a)
{
    const HttpOptions *o = t->options;
    if (o->ca_file.len)
        SET(t, CURLOPT_CAINFO, str_cstr(a, o->ca_file));
    set_blob(t, CURLOPT_CAINFO_BLOB, o->ca_data);
    if ((o->ca_file.len || o->ca_data.len) && !o->ca_adds)
        SET(t, CURLOPT_CAPATH, (char *)NULL);
    SET(t, CURLOPT_SSL_VERIFYPEER, o->skip_verify ? 0L : 1L);
    SET(t, CURLOPT_SSL_VERIFYHOST, o->skip_verify ? 0L : 2L);
}

/* libcurl verifies the URL's host, so the URL names the server and the connection is diverted. */
static void set_server_name(Transfer *t, Arena *a, Str url)
{
    Str named = url_part(a, url, CURLUPART_HOST, t->options->server_name, CURLUPART_URL);
    Str route = str_format(a, "::%s:", url_get(a, url, CURLUPART_HOST).ptr);
    t->connect_to = t->lib->curl_slist_append(NULL, route.ptr);
    SET(t, CURLOPT_URL, named.ptr);
    SET(t, CURLOPT_CONNECT_TO, t->connect_to);
}

/* Both options are always set, or libcurl would read the environment in its own way. */
static void set_proxy(Transfer *t, Arena *a, Str url)
{
    ProxyTarget target = {url_get(a, url, CURLUPART_SCHEME), url_get(a, url, CURLUPART_HOST),
                          url_get(a, url, CURLUPART_PORT)};
    Str proxy = t->options->proxy.len ? t->options->proxy : proxy_from_environment(a, &target);
    /* Go leaves it to a SOCKS proxy to resolve names, which libcurl spells `socks5h`. */
    if (str_take_prefix(&proxy, S("socks5://")))
        proxy = str_concat(a, S("socks5h://"), proxy);
    /* For an address without a port, where libcurl would try 1080. */
    if (str_starts(proxy, S("http://")) || !str_contains(proxy, S("://")))
        SET(t, CURLOPT_PROXYPORT, 80L);
    SET(t, CURLOPT_PROXY, str_cstr(a, proxy));
    SET(t, CURLOPT_NOPROXY, "");
}

static void set_route(Transfer *t, Arena *a, Str url, bool foreign)
{
    const HttpOptions *o = t->options;
    SET(t, CURLOPT_URL, str_cstr(a, url));
    set_proxy(t, a, url);
    SET(t, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    SET(t, CURLOPT_CONNECTTIMEOUT, (long)o->connect_seconds);
    SET(t, CURLOPT_TIMEOUT, (long)o->total_seconds);
    if (foreign)
        return;
    set_blob(t, CURLOPT_SSLCERT_BLOB, o->client_certificate);
    set_blob(t, CURLOPT_SSLKEY_BLOB, o->client_key);
    if (o->server_name.len)
        set_server_name(t, a, url);
}

/* False for a value that would smuggle in another header. */
static bool add_header(Transfer *t, Arena *a, const char *name, Str value)
{
    if (str_find_char(value, '\n') != STR_NONE || str_find_char(value, '\r') != STR_NONE)
        return false;
    if (value.len)
        t->request_headers = t->lib->curl_slist_append(
            t->request_headers, str_format(a, "%s: %.*s", name, STR_ARG(value)).ptr);
    return true;
}

static bool set_message(Transfer *t, Arena *a, const HttpRequest *request)
{
    if (!add_header(t, a, "Accept", request->accept) ||
        !add_header(t, a, "Authorization", request->authorization) ||
        !add_header(t, a, "Content-Type", request->content_type))
        return false;
    VEC_EACH (header, &request->headers)
        if (!add_header(t, a, header->name, header->value))
            return false;
    SET(t, CURLOPT_HTTPHEADER, t->request_headers);
    SET(t, CURLOPT_USERAGENT, "preflight");
    if (request->compressed)
        SET(t, CURLOPT_ACCEPT_ENCODING, "gzip");
    if (request->content_type.len) {
        SET(t, CURLOPT_POSTFIELDSIZE, (long)request->body.len);
        SET(t, CURLOPT_COPYPOSTFIELDS, request->body.len ? request->body.ptr : "");
    }
    return true;
}

static void set_callbacks(Transfer *t)
{
    SET(t, CURLOPT_NOSIGNAL, 1L);
    SET(t, CURLOPT_ERRORBUFFER, t->error);
    SET(t, CURLOPT_BUFFERSIZE, 128L << 10);
    SET(t, CURLOPT_HEADERFUNCTION, on_header);
    SET(t, CURLOPT_HEADERDATA, t);
    SET(t, CURLOPT_WRITEFUNCTION, on_body);
    SET(t, CURLOPT_WRITEDATA, t);
}

/* ---- Running it ---- */

static void finish(Transfer *t, CURLcode result)
{
    t->finished = true;
    t->result = result;
}

/* Runs until there are headers or, with `for_body`, bytes of the body, or the transfer ends. */
static void advance(Transfer *t, bool for_body)
{
    t->patience = MIN(t->patience, (int64_t)t->options->stall_seconds * 1000);
    while (!t->finished) {
        int running, queued;
        if (t->lib->curl_multi_perform(t->multi, &running) != CURLM_OK)
            finish(t, CURLE_RECV_ERROR);
        const CURLMsg *message = t->lib->curl_multi_info_read(t->multi, &queued);
        if (message && message->msg == CURLMSG_DONE)
            finish(t, message->data.result);
        if (t->finished || (for_body ? t->body_len > 0 : t->has_headers))
            return;
        int64_t before = process_milliseconds();
        if (t->patience < 0)
            finish(t, CURLE_OPERATION_TIMEDOUT);
        else
            t->lib->curl_multi_poll(t->multi, NULL, 0, POLL_MILLISECONDS, NULL);
        t->patience -= process_milliseconds() - before;
    }
}

HttpFailure transfer_failure(const Transfer *t)
{
    switch (t->result) {
    case CURLE_OK:
        return HTTP_FAILED_SIZE;
    case CURLE_URL_MALFORMAT:
    case CURLE_SSL_CERTPROBLEM:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_BAD_FUNCTION_ARGUMENT:
        return HTTP_FAILED_SETUP;
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
        return HTTP_FAILED_RESOLVE;
    case CURLE_COULDNT_CONNECT:
        return HTTP_FAILED_CONNECT;
    case CURLE_OPERATION_TIMEDOUT:
        return HTTP_FAILED_TIMEOUT;
    case CURLE_PEER_FAILED_VERIFICATION:
        return HTTP_FAILED_CERTIFICATE;
    case CURLE_SSL_CONNECT_ERROR:
        return HTTP_FAILED_TLS;
    default:
        return HTTP_FAILED_TRANSFER;
    }
}

/* libcurl's own text holds timings, so it is used only where it adds a cause. */
static Str failure_text(const Transfer *t, Arena *a)
{
    switch (transfer_failure(t)) {
    case HTTP_FAILED_CONNECT:
        return S("the connection was refused, or the host cannot be reached");
    case HTTP_FAILED_TIMEOUT:
        return t->has_headers ? S("the transfer stalled and timed out")
                              : S("the server did not answer in time");
    default:
        return str_lower(a,
                         str_from(t->error[0] ? t->error : t->lib->curl_easy_strerror(t->result)));
    }
}

/* The first call hands out what arrived with the headers. */
static bool body_next(void *self, Str *chunk, Str *why)
{
    Transfer *t = self;
    if (!t->body_len && t->paused) {
        t->paused = false;
        t->lib->curl_easy_pause(t->easy, CURLPAUSE_CONT);
    }
    if (!t->body_len)
        advance(t, true);
    *chunk = (Str){t->body, t->body_len};
    t->body_len = 0;
    if (chunk->len || t->result == CURLE_OK)
        return true;
    *why = failure_text(t, t->arena);
    return false;
}

static bool refuse(HttpResponse *response, Str why)
{
    *response = (HttpResponse){.failure = HTTP_FAILED_SETUP, .why = why};
    return false;
}

bool transfer_start(Transfer *t, Arena *a, const HttpRequest *request, bool foreign,
                    HttpResponse *response)
{
    if (!t->easy || !t->multi)
        return refuse(response, str_format(a, "libcurl (%s) is not installed",
                                           system_library_name(LIBRARY_CURL)));
    if (!http_origin(a, request->url).len)
        return refuse(response, S("the address is not an http:// or https:// URL"));
    detach(t);
    t->lib->curl_easy_reset(t->easy);
    set_callbacks(t);
    set_trust(t, a);
    set_route(t, a, request->url, foreign);
    if (!set_message(t, a, request))
        return refuse(response, S("the credentials hold a line break"));
    t->attached = t->lib->curl_multi_add_handle(t->multi, t->easy) == CURLM_OK;
    advance(t, false);
    if (!t->has_headers) {
        if (t->result == CURLE_OK)
            t->result = CURLE_GOT_NOTHING;
        *response = (HttpResponse){.failure = transfer_failure(t), .why = failure_text(t, a)};
        return false;
    }
    long status = 0;
    t->lib->curl_easy_getinfo(t->easy, CURLINFO_RESPONSE_CODE, &status);
    *response = (HttpResponse){
        .status = (int)status,
        .headers = str_copy(a, (Str){t->headers, t->headers_len}),
        .url = request->url,
        .redirected_away = foreign,
        .stream = {.next = body_next, .self = t},
    };
    return true;
}

Str http_resolve(Arena *a, Str url, Str location)
{
    return url_part(a, url, CURLUPART_URL, location, CURLUPART_URL);
}
