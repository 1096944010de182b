/* A Helm repository is an index.yaml that gives each chart's address and digest. That address may
 * be on any host, so the log-in and the client certificate go only to the repository's own. */
#include "base/core/map.h"
#include "base/crypto/digest.h"
#include "base/net/http.h"
#include "base/os/file.h"
#include "helm/chart/chart.h"
#include "input/fetch/remote.h"
#include "input/fetch/versions.h"

typedef struct {
    Str link, digest;
} Listing;

typedef struct {
    StrVec versions;
    Map listings; /* by version */
} ListedChart;

typedef struct RepositoryIndex {
    Map charts;  /* by name */
    Str problem; /* why it could not be read */
} RepositoryIndex;

static bool read_pem(Arena *a, Str path, Str *pem, Str *why)
{
    if (!path.len || file_read(a, path, CHART_FILE_LIMIT, pem, why))
        return true;
    *why = str_format(a, "%.*s cannot be read: %.*s", STR_ARG(path), STR_ARG(*why));
    return false;
}

static bool log_in(Arena *a, const HelmRepository *repository, HttpOptions *options,
                   HttpRequest *request, Str *why)
{
    if (repository->user.len && repository->password.len)
        request->authorization = http_basic(a, repository->user, repository->password);
    options->skip_verify = repository->skips_verification;
    return read_pem(a, repository->certificate_file, &options->client_certificate, why) &&
           read_pem(a, repository->key_file, &options->client_key, why);
}

static const char *advice_for(const HttpResponse *response)
{
    if (response->status == 401 || response->status == 403)
        return "; log in with `helm repo add NAME URL --username USER`";
    if (response->failure == HTTP_FAILED_CERTIFICATE)
        return "; give its authority with --registry-ca FILE";
    return "";
}

static bool get(Arena *a, const Remote *remote, Str url, size_t limit, Str *body, Str *why)
{
    const HelmRepository *repository = &remote->repository;
    HttpOptions options = {.ca_file = str_or(repository->ca_file, remote->options->registry_ca),
                           .ca_adds = true};
    /* A server may label a .tgz as compressed text; undoing that would change its digest. */
    HttpRequest request = {.url = url, .compressed = limit == CHART_INDEX_LIMIT};
    HttpResponse response;
    Str origin = http_origin(a, url);
    bool is_home = str_eq(origin, http_origin(a, repository->url));
    if (is_home && !log_in(a, repository, &options, &request, why))
        return false;
    bool answered = http_fetch(http_client_new(a, &options), a, &request, limit, &response);
    *body = response.body;
    if (answered && response.status == 200)
        return true;
    Str cause = answered ? str_format(a, "it answered HTTP %d", response.status) : response.why;
    *why = str_format(a, "%.*s: %.*s%s", STR_ARG(str_or(origin, S("the repository"))),
                      STR_ARG(cause), advice_for(&response));
    return false;
}

/* The repository's address is a folder, and its query, such as a signature, is passed on. */
static Str resolve_link(Arena *a, Str base, Str link)
{
    Str folder, query;
    str_cut(base, '?', &folder, &query);
    if (str_contains(link, S("://")))
        return link;
    Str url = http_resolve(a, str_concat(a, str_strip_suffix(folder, S("/")), S("/")), link);
    return query.len ? str_join(a, (Str[]){url, query}, 2, S("?")) : url;
}

/* An index is mostly descriptions, so only what a download needs is kept. */
static void keep_entries(Arena *a, const Node *entries, RepositoryIndex *index)
{
    NODE_EACH_PAIR (pair, entries) {
        ListedChart *chart =
            MAP_ENSURE(a, &index->charts, str_copy(a, node_text(&pair->key)), ListedChart);
        NODE_EACH_ITEM (item, &pair->value) {
            Str version = str_copy(a, node_text_at(item, "version"));
            Str link = node_text(node_item(node_get(item, "urls"), 0));
            if (!link.len || map_has(&chart->listings, version))
                continue;
            VEC_PUSH(a, &chart->versions, version);
            *MAP_ENSURE(a, &chart->listings, version, Listing) =
                (Listing){str_copy(a, link), str_lower(a, node_text_at(item, "digest"))};
        }
    }
}

static RepositoryIndex *read_index(const Remote *remote)
{
    RepositoryIndex *index = NEW(remote->arena, RepositoryIndex);
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str url = resolve_link(a, remote->repository.url, S("index.yaml")), text, why = {0};
    YamlError error;
    if (get(a, remote, url, CHART_INDEX_LIMIT, &text, &why)) {
        const Node *entries = node_get(yaml_load(a, source_new(a, S(""), text), &error), "entries");
        why = entries ? S("") : S("what its repository serves as index.yaml is no index of charts");
        keep_entries(remote->arena, entries, index);
    }
    index->problem = str_copy(remote->arena, why);
    scratch_close(&scratch);
    return index;
}

static bool get_listed(Remote *remote, const Listing *listing, Str *bytes, Str *why)
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str url = resolve_link(a, remote->repository.url, listing->link);
    Str promised = str_strip_prefix(listing->digest, S("sha256:"));
    bool is_got = get(a, remote, url, CHART_ARCHIVE_LIMIT, bytes, why);
    if (is_got && promised.len && !str_eq(promised, digest_hex(a, DIGEST_SHA256, *bytes))) {
        *why = S("the archive does not match the digest in its repository's index");
        is_got = false;
    }
    Str *result = is_got ? bytes : why;
    *result = str_copy(remote->arena, *result);
    scratch_close(&scratch);
    return is_got;
}

/* Some indexes list charts that have moved to a registry: `oci://host/charts/web:1.2.3`. */
static bool get_from_registry(const Remote *remote, Str link, Download *out, Str *why)
{
    size_t slash = str_find_last_char(link, '/');
    Remote registry = {remote->arena, remote->options, {.url = str_slice(link, 0, slash)}};
    ChartRequest request = {0};
    Str version = out->label;
    str_cut(str_drop(link, slash + 1), ':', &request.name, &request.tag);
    request.tag = str_or(request.tag, version);
    bool is_got = remote_registry_get(&registry, &request, out, why);
    out->label = version;
    return is_got;
}

bool remote_repository_get(Remote *remote, const ChartRequest *request, Download *out, Str *why)
{
    Arena *a = remote->arena;
    if (!remote->index)
        remote->index = read_index(remote);
    const ListedChart *chart = map_get(&remote->index->charts, request->name);
    if (!chart) {
        *why = str_or(remote->index->problem, S("its repository has no chart of that name"));
        return false;
    }
    out->label = str_copy(a, version_choose(a, &chart->versions, request->version));
    if (!out->label.len) {
        *why = str_format(a, "its repository has no version `%.*s` of it",
                          STR_ARG(str_or(request->version, S("*"))));
        return false;
    }
    const Listing *listing = map_get(&chart->listings, out->label);
    if (str_starts(listing->link, S("oci://")))
        return get_from_registry(remote, listing->link, out, why);
    return get_listed(remote, listing, &out->bytes, why);
}
