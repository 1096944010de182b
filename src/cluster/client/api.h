/* Reads from an API server. Only GET is ever sent. */
#ifndef PREFLIGHT_CLUSTER_CLIENT_API_H
#define PREFLIGHT_CLUSTER_CLIENT_API_H

#include "base/core/buf.h"
#include "cluster/client/kubeconfig.h"
#include "syntax/json/read.h"

enum {
    API_PAGE_ITEMS = 500,
    API_PAGE_LIMIT = 10000,
    API_RESTART_LIMIT = 3, /* of a list whose continue token expired */
    API_REPLY_LIMIT = 256 << 20,
    API_REQUEST_SECONDS = 120,
};

/* Belongs to one thread. */
typedef struct {
    Arena *arena;
    Connection connection;
    HttpClient *client;
} Api;

typedef enum { API_OK, API_FORBIDDEN, API_NOT_FOUND, API_EXPIRED, API_FAILED } ApiStatus;

/* Runs the credential plugin, if there is one. */
bool api_open(Arena *a, const Connection *connection, Api *api, Str *why);

/* `accept` may be empty. Unless the result is API_OK, `*why` says what happened. Everything
 * returned lives in `a`. */
ApiStatus api_get_text(Api *api, Arena *a, Str path, Str accept, Str *body, Str *why);
ApiStatus api_get(Api *api, Arena *a, Str path, Str accept, const cJSON **reply, Str *why);

typedef struct {
    Str path;
    Str query; /* "fieldSelector=...", escaped; may be empty */
    bool metadata_only;
    /* Appends what is worth keeping of an item; the item and `scratch` go with its page. */
    void (*keep)(const void *data, Arena *scratch, const cJSON *item, Buf *out);
    const void *data;
} ApiList;

/* Every page. A list that fails leaves `out` as it was. `*why` lives as long as the Api. */
ApiStatus api_list(Api *api, const ApiList *list, Buf *out, Str *why);

#endif
