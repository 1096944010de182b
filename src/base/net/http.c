/* Redirects and retries, on top of single transfers. */
#include "base/net/http.h"

#include "base/core/buf.h"
#include "base/core/encoding.h"
#include "base/net/transfer.h"
#include "base/os/process.h"

enum { FIRST_BACKOFF_MILLISECONDS = 200 };

struct HttpClient {
    HttpOptions options;
    Transfer *transfer;
};

HttpClient *http_client_new(Arena *a, const HttpOptions *options)
{
    HttpClient *client = NEW(a, HttpClient);
    HttpOptions *o = &client->options;
    *o = *options;
    o->connect_seconds = o->connect_seconds ? o->connect_seconds : HTTP_CONNECT_SECONDS;
    o->stall_seconds = o->stall_seconds ? o->stall_seconds : HTTP_STALL_SECONDS;
    o->attempts = o->attempts ? o->attempts : HTTP_ATTEMPTS;
    client->transfer = transfer_new(a, o);
    return client;
}

static bool bad_redirect(HttpResponse *response, Str why)
{
    *response = (HttpResponse){.failure = HTTP_FAILED_REDIRECT, .why = why};
    return false;
}

static bool is_redirect(int status)
{
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

static bool follow(HttpClient *client, Arena *a, HttpRequest request, HttpResponse *response)
{
    Str home = http_origin(a, request.url);
    bool foreign = false;
    for (int hops = 0; hops <= HTTP_REDIRECT_LIMIT; hops++) {
        if (!transfer_start(client->transfer, a, &request, foreign, response))
            return false;
        Str location = http_header(response, "Location");
        if (!is_redirect(response->status) || !location.len)
            return true;
        bool was_secure = str_starts(http_origin(a, request.url), S("https:"));
        request.url = http_resolve(a, request.url, location);
        Str origin = http_origin(a, request.url);
        if (!origin.len)
            return bad_redirect(response, S("the server redirects to an address that is not HTTP"));
        if (was_secure && !str_starts(origin, S("https:")))
            return bad_redirect(response, S("the server redirects from HTTPS to plain HTTP"));
        foreign = foreign || !str_eq(origin, home);
        if (foreign) {
            request.authorization = (Str){0};
            request.headers.len = 0;
        }
        /* A form may hold credentials too. */
        if (foreign || response->status <= 303)
            request.content_type = request.body = (Str){0};
    }
    return bad_redirect(response, S("the server redirects too many times"));
}

/* How long to wait before the next attempt; negative when another is no use. */
static int64_t retry_delay(bool answered, const HttpResponse *response, int attempt)
{
    int64_t backoff = (int64_t)FIRST_BACKOFF_MILLISECONDS << MIN(attempt, 5);
    if (!answered)
        return response->failure == HTTP_FAILED_TRANSFER ? backoff : -1;
    int status = response->status;
    if (status != 429 && status != 500 && (status < 502 || status > 504))
        return -1;
    uint64_t seconds;
    if (!str_to_u64(http_header(response, "Retry-After"), &seconds))
        return backoff;
    return seconds <= HTTP_RETRY_WAIT_LIMIT_SECONDS ? (int64_t)seconds * 1000 : -1;
}

static bool read_body(HttpClient *client, Arena *a, size_t limit, HttpResponse *response)
{
    if (stream_read_all(a, response->stream, limit, &response->body, &response->why))
        return true;
    response->failure = transfer_failure(client->transfer);
    return false;
}

/* `limit` is NULL to leave the body unread. */
static bool exchange(HttpClient *client, Arena *a, const HttpRequest *request, const size_t *limit,
                     HttpResponse *response)
{
    for (int attempt = 0;; attempt++) {
        bool answered = follow(client, a, *request, response) &&
                        (!limit || read_body(client, a, *limit, response));
        int64_t delay = retry_delay(answered, response, attempt);
        if (delay < 0 || attempt + 1 >= client->options.attempts)
            return answered;
        process_sleep(delay);
    }
}

bool http_open(HttpClient *client, Arena *a, const HttpRequest *request, HttpResponse *response)
{
    return exchange(client, a, request, NULL, response);
}

bool http_fetch(HttpClient *client, Arena *a, const HttpRequest *request, size_t limit,
                HttpResponse *response)
{
    return exchange(client, a, request, &limit, response);
}

bool http_next_header(Str *rest, const char *name, Str *value)
{
    for (Str line, key, text; str_next_line(rest, &line);) {
        if (str_cut(line, ':', &key, &text) && str_eq_nocase(key, str_from(name))) {
            *value = str_trim(text);
            return true;
        }
    }
    return false;
}

Str http_header(const HttpResponse *response, const char *name)
{
    Str rest = response->headers, value = {0};
    http_next_header(&rest, name, &value);
    return value;
}

Str http_bearer(Arena *a, Str token)
{
    return str_concat(a, S("Bearer "), token);
}

Str http_basic(Arena *a, Str user, Str password)
{
    Str pair = str_format(a, "%.*s:%.*s", STR_ARG(user), STR_ARG(password));
    return str_concat(a, S("Basic "), base64_encode(a, pair));
}
