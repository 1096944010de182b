/* Follows the tree as the controllers do: from the folders that nothing deploys, to the folders
 * that their objects deploy, and so on. Each object is taken as its parent built it, since parents
 * patch their children. */
#include "input/gitops/catalog.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "input/gitops/deployment.h"
#include "input/gitops/substitute.h"

/* A root kustomization, or a file that none names. */
typedef struct {
    Str path, file; /* `file` is real: the kustomization's, or the file itself */
    bool is_folder;
    Objects objects;
    bool is_incomplete;
    bool is_deployed; /* another start has an object that deploys it */
} Start;

typedef struct {
    Arena *arena;
    Catalog *catalog;
    const Inputs *inputs;
    Report unwanted; /* each fault shows when its own folder is checked */
    VEC(Start) starts;
    Map clusters; /* by the folder that they start in */
    Map applied;  /* the real paths of the files that deployments read */
    Map followed; /* by cluster, owner and folder */
    Start *start; /* in hand */
    Deployment *deployment;
} Survey;

Objects catalog_objects_of(Arena *a, const KustomizeBuild *build)
{
    Objects objects = {0};
    VEC_EACH (built, &build->objects) {
        VEC_PUSH(a, &objects, object_new(a, built->root, built->document));
        objects.items[objects.len - 1]->partial = built->is_open;
    }
    return objects;
}

static KustomizeBuild *build_folder(Survey *s, Str dir, const Node *extra)
{
    KustomizeOptions options = {.tree = s->catalog->tree, .outside_file = OUTSIDE_FILE_IN_TREE};
    return kustomize_build(s->arena, &options, dir, extra);
}

static void read_start(void *survey)
{
    Survey *s = survey;
    Arena *a = s->arena;
    Start *start = s->start;
    if (start->is_folder) {
        const KustomizeBuild *build = build_folder(s, start->path, NULL);
        start->objects = catalog_objects_of(a, build);
        start->is_incomplete = build->is_incomplete;
        return;
    }
    Str why;
    YamlDocuments documents = {0};
    YamlError error;
    const Source *source = file_load(a, start->path, &why);
    if (source && gitops_is_mentioned(source->text))
        start->is_incomplete = !yaml_load_all(a, source_span(source), &documents, &error);
    VEC_EACH (document, &documents)
        objects_from_document(a, document, &start->objects);
}

/* Each build has its own budget. One that passes it says so when its folder is checked. */
static bool attempt(void (*work)(void *), Survey *s)
{
    GuardFailure failure;
    bool is_done = guard_run(work, s, &failure);
    if (!is_done && failure.out_of_memory)
        guard_raise(failure);
    return is_done;
}

static bool has_gitops_object(const Objects *objects)
{
    VEC_EACH (object, objects)
        if (gitops_kind(*object) != GITOPS_NONE)
            return true;
    return false;
}

static void add_start(Survey *s, Str path, bool is_folder)
{
    Arena *a = s->arena;
    Start start = {path, .is_folder = is_folder};
    ArenaMark before = arena_mark(a);
    s->start = &start;
    bool is_wanted = attempt(read_start, s) && has_gitops_object(&start.objects) &&
                     file_real_path(a, is_folder ? kustomize_file_in(a, path) : path, &start.file);
    if (is_wanted)
        VEC_PUSH(a, &s->starts, start);
    else
        arena_rewind(a, before);
}

static Scope scope_of(Survey *s, const Objects *own, const Cluster *cluster)
{
    Scope scope = {s->arena, s->catalog, cluster, .report = &s->unwanted};
    VEC_EACH (object, own)
        register_add(s->arena, &scope.own, *object, cluster);
    return scope;
}

static void add_deployment(Survey *s, Deployment deployment)
{
    Arena *a = s->arena;
    const Object *owner = deployment.owner;
    Str key = str_format(a, "%p %.*s/%.*s %.*s", (void *)deployment.cluster,
                         STR_ARG(owner->namespace), STR_ARG(owner->name), STR_ARG(deployment.dir));
    if (!map_add(a, &s->followed, key))
        return;
    if (s->catalog->deployments.len == CATALOG_DEPLOYMENT_LIMIT)
        guard_fail("Flux and Argo CD deploy more than %d of its folders", CATALOG_DEPLOYMENT_LIMIT);
    s->catalog->has_hierarchy |= deployment.parent && gitops_kind(owner) == GITOPS_KUSTOMIZATION;
    VEC_PUSH(a, &s->catalog->deployments, arena_copy(a, &deployment, sizeof deployment));
}

static bool locate_folder(Scope *scope, const SourcePath *path, Str *dir)
{
    return path->written && scope_locate(scope, path, dir) == PATH_FOUND &&
           file_info(*dir).kind == FILE_DIRECTORY;
}

/* A chart is rendered with the Application itself, and plain files are checked as they lie. */
static bool argo_builds(Arena *a, const Node *source, Str dir)
{
    bool is_other = node_get(source, "helm") || node_get(source, "plugin") ||
                    node_count(node_get(source, "directory")) ||
                    file_info(path_join(a, dir, S("Chart.yaml"))).kind != FILE_MISSING;
    return !is_other && kustomize_file_in(a, dir).len;
}

static void follow_object(Survey *s, Scope *scope, Deployment next)
{
    Arena *a = s->arena;
    const Object *owner = next.owner;
    if (gitops_kind(owner) == GITOPS_KUSTOMIZATION) {
        SourcePath path = kustomization_folder(scope, owner);
        if (!locate_folder(scope, &path, &next.dir)) {
            Str source = node_text_at(owner->root, "spec.sourceRef.kind");
            s->catalog->is_for_flux |=
                STR_IN(source, "ExternalArtifact", "OCIRepository", "Bucket");
            next.cluster->has_gaps = next.cluster->has_foreign_part = true;
            return;
        }
        next.extra = deployment_flux_extra(a, owner, next.dir);
        s->catalog->is_for_flux = true;
        s->catalog->has_flux_patches |= node_get(next.extra, "patches") != NULL;
        add_deployment(s, next);
    } else if (gitops_kind(owner) == GITOPS_APPLICATION) {
        ApplicationSources sources = application_sources(a, owner);
        VEC_EACH (source, &sources) {
            SourcePath path = application_folder(a, owner, *source);
            bool is_here = locate_folder(scope, &path, &next.dir);
            s->catalog->is_deployed |= is_here;
            if (!is_here || !argo_builds(a, *source, next.dir))
                continue;
            next.extra = deployment_argo_extra(a, *source, next.dir);
            add_deployment(s, next);
        }
    } else if (gitops_kind(owner) == GITOPS_APPLICATION_SET || str_is(owner->kind, "ResourceSet")) {
        s->catalog->is_deployed = true;
    }
}

/* A chart of the tree, or a generator, may make more of Flux's objects. */
static bool may_deploy_unseen(const Object *object)
{
    Str source = node_text_at(object->root, "spec.chart.spec.sourceRef.kind");
    return str_is(source, "GitRepository") || str_is(object->kind, "ResourceSet");
}

static void take_objects(Survey *s, const Objects *objects, Cluster *cluster,
                         const Deployment *parent)
{
    Scope scope = scope_of(s, objects, cluster);
    VEC_EACH (object, objects) {
        register_add(s->arena, &s->catalog->objects, *object, cluster);
        cluster->has_gaps |= may_deploy_unseen(*object);
        follow_object(s, &scope, (Deployment){*object, parent, cluster});
    }
}

static void build_deployment(void *survey)
{
    Survey *s = survey;
    Arena *a = s->arena;
    Deployment *d = s->deployment;
    KustomizeBuild *build = build_folder(s, d->dir, d->extra);
    Scope scope = scope_of(s, &(Objects){0}, d->cluster);
    substitute_variables(&scope, d->owner, build);
    d->cluster->has_gaps |= build->is_incomplete;
    VEC_EACH (source, &build->sources) {
        Str real;
        if (!file_real_path(a, (*source)->path, &real))
            continue;
        VEC_PUSH(a, &d->files, real);
        map_add(a, &s->applied, real);
        bool is_flux = gitops_kind(d->owner) == GITOPS_KUSTOMIZATION;
        d->cluster->is_bootstrapped |= is_flux && !d->parent && str_eq(real, s->start->file);
    }
    Objects objects = catalog_objects_of(a, build);
    take_objects(s, &objects, d->cluster, d);
}

static void enter(Survey *s, Start *start)
{
    Arena *a = s->arena;
    Catalog *c = s->catalog;
    size_t next = c->deployments.len;
    Cluster *cluster = MAP_ENSURE(a, &s->clusters, path_dir(start->file), Cluster);
    cluster->has_gaps |= start->is_incomplete;
    s->start = start;
    take_objects(s, &start->objects, cluster, NULL);
    for (; next < c->deployments.len; next++) {
        s->deployment = c->deployments.items[next];
        cluster->has_gaps |= !attempt(build_deployment, s);
    }
}

/* Sources are looked up among the objects as they are written, since nothing is followed yet. */
static void settle_upstreams(Survey *s)
{
    VEC_EACH (start, &s->starts)
        VEC_EACH (object, &start->objects)
            register_add(s->arena, &s->catalog->written, *object, NULL);
    VEC_EACH (start, &s->starts) {
        Scope scope = scope_of(s, &start->objects, NULL);
        VEC_EACH (object, &start->objects) {
            SourcePaths paths = deployment_paths(&scope, *object);
            VEC_EACH (path, &paths)
                upstreams_note_path(s->arena, &s->catalog->upstreams, &path->upstream, path->path);
        }
    }
}

/* The real folders that the starts deploy, each with the start that does; NULL if several do. */
static Map deployed_folders(Survey *s)
{
    Arena *a = s->arena;
    Map folders = {0};
    VEC_EACH (start, &s->starts) {
        Scope scope = scope_of(s, &start->objects, NULL);
        VEC_EACH (object, &start->objects) {
            SourcePaths paths = deployment_paths(&scope, *object);
            VEC_EACH (path, &paths) {
                Str dir;
                if (locate_folder(&scope, path, &dir) && file_real_path(a, dir, &dir)) {
                    bool is_shared = map_has(&folders, dir) && map_get(&folders, dir) != start;
                    map_put(a, &folders, dir, is_shared ? NULL : start);
                }
            }
        }
    }
    return folders;
}

/* This only orders the starts: one that turns out not to be applied is entered after the others. */
static void mark_deployed(Survey *s)
{
    Map folders = deployed_folders(s);
    VEC_EACH (start, &s->starts)
        for (Str dir = path_dir(start->file); dir.len >= s->catalog->tree.len && dir.len > 1;
             dir = path_dir(dir))
            start->is_deployed |= map_has(&folders, dir) && map_get(&folders, dir) != start;
}

static void follow_all(void *survey)
{
    Survey *s = survey;
    VEC_EACH (input, s->inputs) {
        if (input->kind == INPUT_KUSTOMIZATION)
            add_start(s, input->path, true);
        for (size_t i = 0; input->kind == INPUT_MANIFESTS && i < input->files.len; i++)
            add_start(s, input->files.items[i], false);
    }
    settle_upstreams(s);
    mark_deployed(s);
    VEC_EACH (start, &s->starts)
        if (!start->is_deployed && !map_has(&s->applied, start->file))
            enter(s, start);
    VEC_EACH (start, &s->starts)
        if (start->is_deployed && !map_has(&s->applied, start->file))
            enter(s, start);
}

typedef struct {
    Arena *arena; /* one that is never rewound */
    Catalog *catalog;
    Map seen[ACCESS_CHART + 1];
} Recorder;

static bool record_sight(const void *recorder, Access access, Str path)
{
    Recorder *r = (Recorder *)recorder;
    if (!map_has(&r->seen[access], path)) {
        path = str_copy(r->arena, path);
        map_add(r->arena, &r->seen[access], path);
        VEC_PUSH(r->arena, &r->catalog->sights, (Sight){access, path});
    }
    return false;
}

static void restore_watch(void *watch)
{
    watch_swap(watch);
}

const Catalog *catalog_new(Arena *a, Str tree, const Inputs *inputs, Report *report)
{
    Catalog *catalog = NEW(a, Catalog);
    *catalog = (Catalog){.tree = tree, .upstreams = upstreams_new(a, tree)};
    Recorder recorder = {arena_child(a), catalog};
    Watch watch = {.matters = record_sight, .data = &recorder};
    Survey s = {arena_child(a), catalog, inputs, .unwanted = {.arena = arena_child(a)}};
    GuardCleanup watched;
    GuardFailure failure;
    guard_push(&watched, restore_watch, watch_swap(&watch));
    if (!guard_run(follow_all, &s, &failure))
        report_limit(report, catalog->upstreams.root, &failure);
    guard_pop(&watched);
    catalog->is_deployed |= catalog->is_for_flux;
    return catalog;
}
