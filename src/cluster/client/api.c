/* Requests, log-in, and paging. Retries of 429 and 5xx are the HTTP client's. */
#include "cluster/client/api.h"

#include "base/core/encoding.h"
#include "cluster/client/exec_plugin.h"

#define ACCEPT_METADATA \
    "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"

enum { MESSAGE_BYTES = 200 };

static bool log_in(Api *api, Str *why)
{
    if (api->connection.exec && !exec_plugin_log_in(api->arena, &api->connection, why))
        return false;
    api->connection.http.total_seconds = API_REQUEST_SECONDS;
    api->client = http_client_new(api->arena, &api->connection.http);
    return true;
}

bool api_open(Arena *a, const Connection *connection, Api *api, Str *why)
{
    *api = (Api){a, *connection};
    return log_in(api, why);
}

static bool fetch(const Api *api, Arena *a, Str path, Str accept, HttpResponse *response)
{
    const Connection *c = &api->connection;
    HttpRequest request = {.url = str_concat(a, c->server, path),
                           .accept = str_or(accept, S("application/json")),
                           .authorization = c->authorization,
                           .headers = c->impersonation,
                           .compressed = true};
    return http_fetch(api->client, a, &request, API_REPLY_LIMIT, response);
}

static Str describe_refusal(Arena *a, Str path, const HttpResponse *response)
{
    if (response->status == 401)
        return S("it rejects the credentials (401); log in again");
    Str message =
        str_excerpt(a, json_read_text(json_read(a, response->body), "message"), MESSAGE_BYTES);
    return str_format(a, "it answers %d to %.*s%s%.*s", response->status,
                      STR_ARG(str_slice(path, 0, str_find_char(path, '?'))),
                      message.len ? ": " : "", STR_ARG(message));
}

ApiStatus api_get_text(Api *api, Arena *a, Str path, Str accept, Str *body, Str *why)
{
    HttpResponse response;
    bool answered = fetch(api, a, path, accept, &response);
    /* A plugin's token may be short-lived, or come from its stale cache. */
    if (answered && response.status == 401 && api->connection.exec) {
        if (!log_in(api, why))
            return API_FAILED;
        answered = fetch(api, a, path, accept, &response);
    }
    if (answered && response.status == 200) {
        *body = response.body;
        return API_OK;
    }
    *why = answered ? describe_refusal(a, path, &response) : response.why;
    int status = answered ? response.status : 0;
    return status == 403   ? API_FORBIDDEN
           : status == 404 ? API_NOT_FOUND
           : status == 410 ? API_EXPIRED
                           : API_FAILED;
}

ApiStatus api_get(Api *api, Arena *a, Str path, Str accept, const cJSON **reply, Str *why)
{
    Str body;
    ApiStatus status = api_get_text(api, a, path, accept, &body, why);
    if (status != API_OK || cJSON_IsObject(*reply = json_read(a, body)))
        return status;
    *why = str_format(a, "its answer to %.*s is cut off or is not JSON",
                      STR_ARG(str_slice(path, 0, str_find_char(path, '?'))));
    return API_FAILED;
}

/* `*token` says where to go on, and is empty after the last page. */
static ApiStatus read_page(Api *api, Arena *a, const ApiList *list, Str *token, Buf *out, Str *why)
{
    Buf path = {.arena = a};
    buf_printf(&path, "%.*s?limit=%d", STR_ARG(list->path), API_PAGE_ITEMS);
    if (list->query.len)
        buf_printf(&path, "&%.*s", STR_ARG(list->query));
    if (token->len)
        buf_add(&path, str_concat(a, S("&continue="), percent_encode(a, *token, "")));

    const cJSON *page;
    ApiStatus status = api_get(api, a, buf_str(&path),
                               list->metadata_only ? S(ACCEPT_METADATA) : S(""), &page, why);
    if (status != API_OK)
        return status;
    Str next = json_read_text(cJSON_GetObjectItem(page, "metadata"), "continue");
    if (!cJSON_GetObjectItem(page, "items") || (next.len && str_eq(next, *token))) {
        *why = str_format(
            a, next.len ? "it repeats one page of %.*s" : "its answer to %.*s is not a list",
            STR_ARG(list->path));
        return API_FAILED;
    }
    JSON_EACH (item, cJSON_GetObjectItem(page, "items"))
        list->keep(list->data, a, item, out);
    *token = str_copy(api->arena, next);
    return API_OK;
}

ApiStatus api_list(Api *api, const ApiList *list, Buf *out, Str *why)
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    size_t start = out->len;
    Str token = {0}, cause = {0};
    ApiStatus status;
    for (int pages = 1, restarts = 0;; pages++) {
        arena_reset(a);
        status = read_page(api, a, list, &token, out, &cause);
        if (status == API_EXPIRED && token.len && restarts++ < API_RESTART_LIMIT) {
            /* The pages so far belong to a state that the server has forgotten. */
            out->len = start;
            token = (Str){0};
        } else if (status != API_OK || !token.len) {
            break;
        } else if (pages >= API_PAGE_LIMIT) {
            cause = str_format(a, "%.*s has more than the limit of %d pages", STR_ARG(list->path),
                               API_PAGE_LIMIT);
            status = API_FAILED;
            break;
        }
    }
    if (status != API_OK) {
        out->len = start;
        *why = str_copy(api->arena, cause);
    }
    scratch_close(&scratch);
    return status;
}
