/* Aggregated discovery takes two requests; a server without it is asked for each group. */
#include "cluster/client/discovery.h"

#define ACCEPT_AGGREGATED                                                   \
    "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList," \
    "application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json"

Str discovery_root(Arena *a, Str api_version)
{
    return str_concat(a, str_contains(api_version, S("/")) ? S("/apis/") : S("/api/"), api_version);
}

static ServedVersion *add_version(Arena *a, Map *served, Str api_version)
{
    ServedVersion *version = NEW(a, ServedVersion);
    map_put(a, served, api_version, version);
    return version;
}

static void read_aggregated_group(Arena *a, const cJSON *group, Map *served)
{
    Str name = json_read_text(cJSON_GetObjectItem(group, "metadata"), "name");
    JSON_EACH (entry, cJSON_GetObjectItem(group, "versions")) {
        Str number = json_read_text(entry, "version");
        ServedVersion *version = add_version(
            a, served, name.len ? str_join(a, (Str[]){name, number}, 2, S("/")) : number);
        version->known = !str_is(json_read_text(entry, "freshness"), "Stale");
        JSON_EACH (resource, cJSON_GetObjectItem(entry, "resources")) {
            Str kind = json_read_text(cJSON_GetObjectItem(resource, "responseKind"), "kind");
            if (kind.len)
                map_put(a, &version->kinds, json_read_text(resource, "resource"), kind.ptr);
            if (str_is(json_read_text(resource, "scope"), "Cluster"))
                map_add(a, &version->cluster_wide, json_read_text(resource, "resource"));
        }
    }
}

static void read_version(Api *api, Str api_version, Map *served)
{
    Arena *a = api->arena;
    ServedVersion *version = add_version(a, served, api_version);
    const cJSON *list = NULL;
    Str why;
    version->known = api_get(api, a, discovery_root(a, api_version), S(""), &list, &why) == API_OK;
    JSON_EACH (resource, cJSON_GetObjectItem(list, "resources")) {
        Str plural = json_read_text(resource, "name"), kind = json_read_text(resource, "kind");
        if (kind.len && !str_contains(plural, S("/")))
            map_put(a, &version->kinds, plural, kind.ptr);
        if (cJSON_IsFalse(cJSON_GetObjectItem(resource, "namespaced")))
            map_add(a, &version->cluster_wide, plural);
    }
}

static ApiStatus read_root(Api *api, Str path, Map *served, Str *why)
{
    const cJSON *root;
    ApiStatus status = api_get(api, api->arena, path, S(ACCEPT_AGGREGATED), &root, why);
    if (status != API_OK)
        return status;
    JSON_EACH (group, cJSON_GetObjectItem(root, "items"))
        read_aggregated_group(api->arena, group, served);
    JSON_EACH (version, cJSON_GetObjectItem(root, "versions"))
        read_version(api, str_from(cJSON_GetStringValue(version)), served);
    JSON_EACH (group, cJSON_GetObjectItem(root, "groups"))
        JSON_EACH (version, cJSON_GetObjectItem(group, "versions"))
            read_version(api, json_read_text(version, "groupVersion"), served);
    return API_OK;
}

ApiStatus discovery_read(Api *api, Map *served, Str *why)
{
    Map found = {0};
    ApiStatus status = read_root(api, S("/api"), &found, why);
    if (status == API_OK)
        status = read_root(api, S("/apis"), &found, why);
    if (status == API_OK)
        *served = found;
    return status;
}
