/* Looks up objects and paths. A repository often serves several clusters, whose objects have the
 * same names, so the nearest one counts. */
#include "input/gitops/scope.h"

#include "base/core/suggest.h"
#include "base/os/file.h"
#include "base/os/path.h"

static Str title(Arena *a, Str kind, Str name)
{
    return str_join(a, (Str[]){kind, name}, 2, S("/"));
}

void register_add(Arena *a, Register *r, const Object *object, const Cluster *cluster)
{
    bool holds_data = object_is(object, "", "ConfigMap") || object_is(object, "", "Secret");
    if (!holds_data && gitops_kind(object) == GITOPS_NONE) {
        if (str_contains(object->kind, S("Secret")))
            map_add(a, &r->made_secrets,
                    str_or(node_text_at(object->root, "spec.target.name"), object->name));
        return;
    }
    Listings *named = MAP_ENSURE(a, &r->by_name, title(a, object->kind, object->name), Listings);
    Listings *alike = MAP_ENSURE(a, &r->by_kind, object->kind, Listings);
    VEC_PUSH(a, named, (Listing){object, cluster});
    VEC_PUSH(a, alike, (Listing){object, cluster});
}

/* `${X}` is Flux's and Argo CD's, and `<path:...>` that of Argo CD's plugin for vaults. */
bool text_is_open(Str text)
{
    return str_contains(text, S("${")) || str_contains(text, S("$ARGOCD_")) ||
           str_contains(text, S("<path:"));
}

Reference reference_in(const Object *owner, const Node *node, const char *kind)
{
    return (Reference){str_or(node_text_at(node, "kind"), str_from(kind)),
                       str_or(node_text_at(node, "namespace"), owner->namespace),
                       node_text_at(node, "name"), node};
}

static bool may_be_in(const Object *object, Str namespace)
{
    bool is_unknown = !namespace.len || !object->namespace.len || text_is_open(namespace) ||
                      text_is_open(object->namespace);
    return is_unknown || str_eq(object->namespace, namespace);
}

static bool has_same_content(const Object *x, const Object *y)
{
    return node_equal(node_get(x->root, "spec"), node_get(y->root, "spec")) &&
           node_equal(node_get(x->root, "data"), node_get(y->root, "data")) &&
           node_equal(node_get(x->root, "stringData"), node_get(y->root, "stringData"));
}

/* With no `cluster`, in any. `*is_sole` tells whether all that fit are alike. */
static const Object *find_in(Arena *a, const Register *r, const Reference *reference,
                             const Cluster *cluster, bool *is_sole)
{
    const Listings *named = map_get(&r->by_name, title(a, reference->kind, reference->name));
    const Object *found = NULL;
    *is_sole = true;
    for (size_t i = 0; named && i < named->len && *is_sole; i++) {
        const Listing *listing = &named->items[i];
        if ((cluster && listing->cluster != cluster) ||
            !may_be_in(listing->object, reference->namespace))
            continue;
        *is_sole = !found || has_same_content(found, listing->object);
        found = found ? found : listing->object;
    }
    return found;
}

const Object *scope_find(const Scope *s, const Reference *reference)
{
    bool is_sole;
    const Object *found = find_in(s->arena, &s->own, reference, NULL, &is_sole);
    if (found || !s->catalog)
        return is_sole ? found : NULL;
    found = find_in(s->arena, &s->catalog->objects, reference, s->cluster, &is_sole);
    /* Another cluster's settings are not this one's, but its sources are as good as any. */
    bool holds_data = STR_IN(reference->kind, "ConfigMap", "Secret");
    if (!found && !holds_data)
        found = find_in(s->arena, &s->catalog->objects, reference, NULL, &is_sole);
    if (found)
        scope_rests_on(found->root);
    return is_sole ? found : NULL;
}

bool scope_has_anywhere(const Scope *s, const Reference *reference)
{
    bool is_sole;
    return find_in(s->arena, &s->own, reference, NULL, &is_sole) ||
           (s->catalog && find_in(s->arena, &s->catalog->objects, reference, NULL, &is_sole));
}

bool scope_may_be_unused(const Scope *s, const Object *owner)
{
    return s->catalog && s->catalog->has_hierarchy && !s->cluster &&
           gitops_kind(owner) != GITOPS_APPLICATION;
}

static void note_sources(const Node *node, const Source **last)
{
    if (node->span.source && node->span.source != *last) {
        *last = node->span.source;
        watch_note(ACCESS_READ, (*last)->path);
    }
    NODE_EACH_ITEM (item, node)
        note_sources(item, last);
    NODE_EACH_PAIR (pair, node)
        note_sources(&pair->value, last);
}

void scope_rests_on(const Node *node)
{
    if (watch_is_untouched())
        note_sources(node, &(const Source *){NULL});
}

void scope_rests_on_all(const Scope *s)
{
    for (size_t i = 0; s->catalog && i < s->catalog->sights.len && watch_is_untouched(); i++)
        watch_note(s->catalog->sights.items[i].access, s->catalog->sights.items[i].path);
}

GitopsFault *scope_fault(Scope *s, GitopsFaultKind kind, const Object *object, Span at,
                         const char *format, ...)
{
    Str message = STR_FORMAT_REST(s->arena, format);
    VEC_PUSH(s->arena, &s->faults, (GitopsFault){kind, true, at, message, .object = object});
    return &s->faults.items[s->faults.len - 1];
}

Upstream scope_upstream(const Scope *s, const Object *owner, const Node *reference)
{
    Reference source = reference_in(owner, reference, "");
    const Object *object = scope_find(s, &source);
    bool is_sole;
    if (!object && s->catalog)
        object = find_in(s->arena, &s->catalog->written, &source, NULL, &is_sole);
    return upstream_of_flux(s->arena, reference, object ? node_get(object->root, "spec") : NULL);
}

/* `step` is the first name on the way that is not there, and `entries` those beside it. */
static void report_missing(Scope *s, const SourcePath *wanted, Str step, const DirEntries *entries,
                           bool is_proved)
{
    GitopsFault *fault = scope_fault(s, GITOPS_MISSING_PATH, wanted->owner, wanted->written->span,
                                     "the repository has no `%.*s`", STR_ARG(wanted->path));
    Suggestion nearest = {.wanted = step};
    VEC_EACH (entry, entries)
        suggest_offer(&nearest, entry->name);
    fault->is_proved = is_proved && (nearest.best.len || !scope_may_be_unused(s, wanted->owner));
    if (nearest.best.len)
        fault->help = str_format(s->arena, "did you mean `%.*s` for `%.*s`?", STR_ARG(nearest.best),
                                 STR_ARG(step));
}

PathState scope_locate(Scope *s, const SourcePath *asked, Str *found)
{
    Arena *a = s->arena;
    if (!s->catalog || text_is_open(asked->path))
        return PATH_UNKNOWN;
    const Upstreams *upstreams = &s->catalog->upstreams;
    UpstreamPlace place = upstreams_place(a, upstreams, &asked->upstream);
    if (place == UPSTREAM_ELSEWHERE)
        return PATH_UNKNOWN;
    SourcePath wanted = *asked;
    wanted.path = str_drop(path_join(a, S("/"), asked->path), 1);
    *found = path_join(a, upstreams->root, wanted.path);
    Str folder = *found, step = {0}, why;
    for (; file_link_info(folder).kind == FILE_MISSING && !str_eq(folder, upstreams->root);
         folder = path_dir(folder))
        step = path_base(folder);
    if (!file_is_inside(a, folder, s->catalog->tree))
        return PATH_UNKNOWN;
    if (!step.len)
        return PATH_FOUND;
    /* An empty folder is how Git leaves a submodule that is not checked out. */
    DirEntries entries = {0};
    if (dir_list(a, folder, &entries, &why) && entries.len == 0)
        return PATH_UNKNOWN;
    if (!wanted.is_optional)
        report_missing(s, &wanted, step, &entries, place == UPSTREAM_HERE);
    return PATH_MISSING;
}
