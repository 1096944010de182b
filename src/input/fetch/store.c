/* One version of a chart does not change, so the cache answers for it. A range or a tag moves, so
 * with --fetch-charts its server is asked; without, the cache's best match serves. */
#include "input/fetch/store.h"

#include "base/core/guard.h"
#include "base/core/map.h"
#include "image/oci/digest.h"
#include "input/fetch/cache.h"
#include "input/fetch/helm_config.h"
#include "input/fetch/remote.h"
#include "input/fetch/versions.h"
#include "invocation/cache_folder.h"

/* All that was asked of one address. Different addresses are served side by side. */
typedef struct {
    pthread_mutex_t lock;
    Remote remote;
    Map places; /* by name and version */
} Shelf;

struct ChartStore {
    Arena *arena;
    Options options; /* a copy: the store outlives its caller's */
    pthread_mutex_t lock;
    Map shelves; /* by address, as written */
};

ChartStore *chart_store_new(Arena *a, const Options *options)
{
    ChartStore *store = NEW(a, ChartStore);
    *store = (ChartStore){.arena = arena_child(a), .options = *options};
    pthread_mutex_init(&store->lock, NULL);
    return store;
}

static Shelf *shelf_for(ChartStore *store, Str address)
{
    Arena *a = store->arena;
    GuardCleanup locked;
    guard_lock(&locked, &store->lock);
    Shelf *shelf = map_get(&store->shelves, address);
    if (!shelf) {
        shelf = NEW(a, Shelf);
        pthread_mutex_init(&shelf->lock, NULL);
        address = str_copy(a, address);
        shelf->remote = (Remote){.arena = arena_child(a),
                                 .options = &store->options.images,
                                 .repository = helm_config_repository(a, address)};
        map_put(a, &store->shelves, address, shelf);
    }
    guard_pop(&locked);
    return shelf;
}

static bool cannot_move(const ChartRequest *request)
{
    return image_digest_is_valid(request->tag) ||
           version_is_exact(str_or(request->tag, request->version));
}

static bool download(Remote *remote, const ChartRequest *request, Download *out, Str *why)
{
    if (remote->repository.problem.len) {
        *why = remote->repository.problem;
        return false;
    }
    if (str_starts(remote->repository.url, S("oci://")))
        return remote_registry_get(remote, request, out, why);
    return remote_repository_get(remote, request, out, why);
}

static ChartPlace published(Arena *a, Str name, const Download *chart)
{
    Str version =
        image_digest_is_valid(chart->label) ? image_digest_short(chart->label) : chart->label;
    Str file = str_format(a, "%.*s-%.*s.tgz", STR_ARG(name), STR_ARG(version));
    return (ChartPlace){CHART_PUBLISHED, str_replace(a, file, S("/"), S("-")), chart->bytes};
}

static ChartPlace look_up(const Options *options, Remote *remote, const ChartRequest *request)
{
    Arena *a = remote->arena;
    Str folder =
        chart_cache_folder(a, cache_folder(a, options), remote->repository.url, request->name);
    Download chart;
    Str why;
    bool cache_may_answer = !options->fetch_charts || cannot_move(request);
    if (cache_may_answer && chart_cache_read(a, folder, request, &chart))
        return published(a, request->name, &chart);
    if (!options->fetch_charts)
        return (ChartPlace){CHART_NOWHERE};
    if (!download(remote, request, &chart, &why) || !chart_cache_write(a, folder, &chart, &why))
        return (ChartPlace){CHART_NOT_FETCHED, .why = why};
    return published(a, request->name, &chart);
}

ChartPlace chart_store_find(ChartStore *store, const ChartRequest *request)
{
    if (!request->repository.len)
        return (ChartPlace){CHART_NOWHERE};
    Shelf *shelf = shelf_for(store, request->repository);
    Arena *a = shelf->remote.arena;
    GuardCleanup locked;
    guard_lock(&locked, &shelf->lock);
    Str key = str_join(a, (Str[]){request->name, request->version, request->tag}, 3, S("\n"));
    const ChartPlace *place = map_get(&shelf->places, key);
    if (!place) {
        ChartPlace found = look_up(&store->options, &shelf->remote, request);
        place = arena_copy(a, &found, sizeof found);
        map_put(a, &shelf->places, key, place);
    }
    guard_pop(&locked);
    return *place;
}
