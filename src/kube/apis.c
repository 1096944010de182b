/* Looks up the generated table of built-in kinds. */
#include "kube/apis.h"

#include "kube/tables.h"

size_t kube_api_count(void)
{
    return table_api_count;
}

static Str group_of(Str api_version)
{
    Str group, version;
    return str_cut(api_version, '/', &group, &version) ? group : S("");
}

KubeApi kube_api_at(size_t index)
{
    const TableApi *row = &table_apis[index];
    Str api_version = table_str(row->api_version);
    return (KubeApi){
        .api_version = api_version,
        .group = group_of(api_version),
        .kind = table_str(row->kind),
        .plural = table_str(row->plural),
        .schema = {.shape = row->shape},
        .namespaced = row->namespaced,
        .since = row->since,
        .default_since = row->default_since,
        .deprecated = row->deprecated,
        .removed = row->removed,
    };
}

static size_t first_row_of(Str kind)
{
    return COUNT_WHILE(i, table_api_count, str_cmp(table_str(table_apis[i].kind), kind) < 0);
}

static bool row_is(size_t index, Str kind)
{
    return index < table_api_count && str_eq(table_str(table_apis[index].kind), kind);
}

size_t kube_api_index(Str api_version, Str kind)
{
    for (size_t i = first_row_of(kind); row_is(i, kind); i++)
        if (str_eq(table_str(table_apis[i].api_version), api_version))
            return i;
    return table_api_count;
}

bool kube_api_find(Str api_version, Str kind, KubeApi *out)
{
    size_t index = kube_api_index(api_version, kind);
    if (index < table_api_count)
        *out = kube_api_at(index);
    return index < table_api_count;
}

static bool is_better(const KubeApi *a, const KubeApi *b, int minor)
{
    if (kube_api_is_served(a, minor) != kube_api_is_served(b, minor))
        return kube_api_is_served(a, minor);
    return a->removed != b->removed ? a->removed > b->removed : a->since > b->since;
}

bool kube_api_find_kind(Str kind, int minor, KubeApi *out)
{
    size_t first = first_row_of(kind);
    for (size_t i = first; row_is(i, kind); i++) {
        KubeApi api = kube_api_at(i);
        if (i == first || is_better(&api, out, minor))
            *out = api;
    }
    return row_is(first, kind);
}

bool kube_group_is_builtin(Str group)
{
    for (size_t i = 0; i < table_api_count; i++)
        if (str_eq(group_of(table_str(table_apis[i].api_version)), group))
            return true;
    return false;
}

void kube_api_versions(Arena *a, int minor, StrVec *out)
{
    StrVec versions = {0};
    for (size_t i = 0; i < table_api_count; i++) {
        KubeApi api = kube_api_at(i);
        if (!kube_api_is_served(&api, minor))
            continue;
        if (!strvec_has(&versions, api.api_version)) {
            VEC_PUSH(a, &versions, api.api_version);
            VEC_PUSH(a, out, api.api_version);
        }
        VEC_PUSH(a, out, str_join(a, (Str[]){api.api_version, api.kind}, 2, S("/")));
    }
}
