/* .Files is a map from names to bytes, with methods. Until a template needs the whole map, an
 * object stands in for it: crds/ alone can be megabytes that no template looks at. */
#include "helm/chart/files.h"

#include "base/core/encoding.h"
#include "base/core/guard.h"
#include "base/core/map.h"
#include "base/os/path.h"
#include "syntax/glob/glob.h"
#include "template/engine/function.h"
#include "template/engine/lineage.h"
#include "template/marshal/codec.h"

typedef struct {
    const ChartFile *file;
    Value bytes; /* nil until read */
} LazyFile;

typedef struct {
    Arena *arena;
    Map files; /* name to LazyFile */
    Value whole;
    StrVec unread; /* the names of links that lead out of the tree */
} Store;

static const GoType files_type;

static Store *store_of(Value files)
{
    return files.kind == VALUE_OBJECT ? *(Store *const *)files.as.object->data : NULL;
}

static Value contents(Store *store, LazyFile *lazy)
{
    Str bytes;
    HelmError error;
    if (lazy->bytes.kind != VALUE_NIL)
        return lazy->bytes;
    if (!chart_file_read(store->arena, lazy->file, &bytes, &error))
        guard_fail("%.*s: %.*s", STR_ARG(error.path), STR_ARG(error.message));
    return lazy->bytes = value_bytes(bytes);
}

static Value resolve(Arena *a, Value files)
{
    (void)a;
    Store *store = store_of(files);
    if (!store)
        return files;
    if (store->whole.kind == VALUE_NIL) {
        ValueMap *map = value_map_new(store->arena, store->files.len);
        MAP_EACH (entry, &store->files)
            value_map_put(store->arena, map, entry->key, contents(store, entry->value));
        store->whole = value_map(&files_type, map);
    }
    return store->whole;
}

/* Empty, with no address, when there is no such file. */
static Str lookup(Call *call)
{
    Store *store = store_of(call->receiver);
    Str name = value_str(call->args[0]);
    if (store) {
        LazyFile *lazy = map_get(&store->files, name);
        return lazy ? value_str(contents(store, lazy)) : (Str){0};
    }
    const Value *found = value_map_get(call->receiver.as.map, name);
    return found ? value_str(*found) : (Str){0};
}

static Str find(Call *call)
{
    Str bytes = lookup(call);
    return bytes.ptr ? bytes : S("");
}

/* A link that was not followed is not an empty file, nor an empty folder. */
static bool asks_for_unread(Call *call, bool is_pattern)
{
    Store *store = store_of(call->receiver);
    Str wanted = value_str(call->args[0]);
    for (size_t i = 0; store && i < store->unread.len; i++) {
        Str link = store->unread.items[i];
        if (path_within(wanted, link) ||
            (is_pattern && glob_match(GLOB_FILES, wanted, link) != GLOB_MISMATCH))
            return true;
    }
    return false;
}

static Value refuse_unread(Call *call)
{
    return call_fail(call, "%.*s lies behind a link that leads out of the tree",
                     STR_ARG(value_str(call->args[0])));
}

static Value get(Call *call)
{
    return asks_for_unread(call, false) ? refuse_unread(call) : value_string(find(call));
}

static Value get_bytes(Call *call)
{
    return asks_for_unread(call, false) ? refuse_unread(call) : value_bytes(find(call));
}

static Value lines(Call *call)
{
    Str rest = lookup(call), line;
    ListBuilder out = {0};
    if (asks_for_unread(call, false))
        return refuse_unread(call);
    if (rest.ptr && rest.len == 0)
        return call_fail(call, "Helm cannot split the empty file %.*s",
                         STR_ARG(value_str(call->args[0])));
    while (str_next(&rest, '\n', &line))
        list_push(call->arena, &out, value_string(line));
    return list_finish(&go_string_list, &out);
}

/* To Helm, a malformed pattern matches everything. */
static bool glob_selects(Call *call, Str name)
{
    Str pattern = value_str(call->args[0]);
    call_spend(call, pattern.len * name.len / 64 + 1);
    return glob_match(GLOB_FILES, pattern, name) != GLOB_MISMATCH;
}

static Value glob(Call *call)
{
    Store *store = store_of(call->receiver);
    ValueMap *out = value_map_new(call->arena, 0);
    if (asks_for_unread(call, true))
        return refuse_unread(call);
    if (store) {
        MAP_EACH (entry, &store->files)
            if (glob_selects(call, entry->key))
                value_map_put(call->arena, out, entry->key, contents(store, entry->value));
    } else {
        const ValueMap *all = call->receiver.as.map;
        for (size_t i = 0; i < all->len; i++)
            if (glob_selects(call, all->entries[i].key))
                value_map_put(call->arena, out, all->entries[i].key, all->entries[i].value);
    }
    return value_map(&files_type, out);
}

/* The `data` of a ConfigMap or a Secret, keyed by the last part of each name. */
static Value as_data(Call *call, bool encode)
{
    Arena *a = call->arena;
    const ValueMap *files = resolve(a, call->receiver).as.map;
    ValueMap *data = value_map_new(a, files->len);
    for (size_t i = 0; i < files->len; i++) {
        Str bytes = value_str(files->entries[i].value);
        value_map_put(a, data, path_base(files->entries[i].key),
                      value_string(encode ? base64_encode(a, bytes) : bytes));
    }
    Str yaml, why;
    if (!codec_to_yaml(a, value_map(&go_string_map, data), &yaml, &why))
        return value_string(S(""));
    return value_string(str_strip_suffix(yaml, S("\n")));
}

static Value as_config(Call *call)
{
    return as_data(call, false);
}

static Value as_secrets(Call *call)
{
    return as_data(call, true);
}

static const Function methods[] = {
    FUNCTION("Get", get, &go_string),      FUNCTION("GetBytes", get_bytes, &go_string),
    FUNCTION("Lines", lines, &go_string),  FUNCTION("Glob", glob, &go_string),
    FUNCTION("AsConfig", as_config, NULL), FUNCTION("AsSecrets", as_secrets, NULL),
};

static const GoType files_type = {.name = "engine.files",
                                  .kind_name = "map",
                                  .kind = VALUE_MAP,
                                  .element = &go_bytes,
                                  .methods = methods,
                                  .method_count = COUNT(methods)};

static const GoType stand_in_type = {.name = "engine.files",
                                     .kind_name = "map",
                                     .kind = VALUE_OBJECT,
                                     .methods = methods,
                                     .method_count = COUNT(methods),
                                     .marshal = resolve,
                                     .resolve = resolve};

Value files_new(Arena *a, const Chart *chart, const StrVec *unread)
{
    Store *store = NEW(a, Store);
    store->arena = a;
    VEC_EACH (file, &chart->files) {
        LazyFile *lazy = NEW(a, LazyFile);
        lazy->file = file;
        map_put(a, &store->files, file->name, lazy);
    }
    Str folder = str_is(chart->path, ".") ? S("") : str_concat(a, chart->path, S("/"));
    VEC_EACH (path, unread)
        if (str_starts(*path, folder))
            VEC_PUSH(a, &store->unread, str_drop(*path, folder.len));
    GoObject *object = NEW(a, GoObject);
    object->data = arena_copy(a, &store, sizeof(Store *));
    Value files = value_object(&stand_in_type, object);
    files.lineage = lineage_key(a, NULL, S("Files"), (Span){0}, (Span){0});
    return files;
}
