/* Loads the packs, facts, CRDs and images that the options name. */
#include "base/os/file.h"
#include "base/os/path.h"
#include "cluster/client/snapshot.h"
#include "cluster/facts/facts.h"
#include "cluster/packs/host_objects.h"
#include "image/store/image_store.h"
#include "input/discover/classify.h"
#include "input/discover/walk.h"
#include "input/resolve/schema_folders.h"
#include "input/run.h"
#include "kube/version.h"

static bool choose_version(Context *context, Report *report)
{
    Str given = context->options->kube_version;
    context->kube_version = str_or(given, str_or(context->facts->version, S(KUBE_NEWEST_VERSION)));
    if (kube_version_minor(context->kube_version, &context->kube_minor))
        return true;
    report_failure(report, given.len ? S("--kube-version") : S("the cluster's version"),
                   "`%.*s` is not a Kubernetes version such as 1.31 or v1.31.3",
                   STR_ARG(context->kube_version));
    return false;
}

/* Each object is a text of its own, so that a finding's file says which it is. */
static bool add_snapshot(Arena *a, Facts *facts, Str text, Report *report)
{
    for (Span rest = source_span(source_new(a, S("cluster"), text)), piece;
         yaml_next_document(&rest, &piece);) {
        Source *source =
            source_new(a, S("cluster"), str_strip_prefix(span_text(piece), S("---\n")));
        YamlDocument document;
        YamlError error;
        if (!yaml_load_first(a, source_span(source), &document, &error)) {
            report_failure(report, S("the cluster"), "one of its objects cannot be read: %.*s",
                           STR_ARG(error.problem));
            return false;
        }
        const Object *object = object_new(a, document.root, document.span);
        source->path =
            path_join(a, path_join(a, S("cluster"), object->namespace), object_title(a, object));
        if (!facts_add_document(facts, &document, report))
            return false;
    }
    return true;
}

static bool load_live_facts(Arena *a, Options *options, Context *context, Facts *facts,
                            Report *report)
{
    Snapshot snapshot;
    if (!snapshot_take(a, options, context->packs, context->progress, false, &snapshot, report))
        return false;
    options->namespace = snapshot.namespace;
    context->live = snapshot.live;
    return add_snapshot(a, facts, snapshot.text, report);
}

static bool load_facts(Arena *a, Options *options, Context *context, Report *report)
{
    Facts *facts = facts_new(a);
    bool ok = true;
    VEC_EACH (path, &options->facts)
        ok &= facts_add_file(facts, *path, report);
    if (options->mode == MODE_CHECK && options->facts.len == 0)
        ok = load_live_facts(a, options, context, facts, report);
    packs_add_host_objects(context->packs, facts);
    facts_finish(facts);
    context->facts = facts;
    return ok;
}

typedef struct {
    Arena *arena;
    Objects *crds;
    Report *report;
} CrdReader;

static void read_crds(CrdReader *reader, Str path, bool named)
{
    Arena *a = reader->arena;
    Str why;
    const Source *source = named ? file_load_argument(a, path, &why) : file_load(a, path, &why);
    if (!source) {
        report_failure(reader->report, path, "%.*s", STR_ARG(why));
        return;
    }
    if (!named && !str_contains(source->text, S("CustomResourceDefinition")))
        return;

    YamlDocuments documents = {0};
    YamlError error;
    Objects objects = {0};
    if (!yaml_load_all(a, source_span(source), &documents, &error)) {
        Str text = yaml_error_text(a, &error);
        report_failure(reader->report, S("--crds"), "%.*s", STR_ARG(text));
    }
    VEC_EACH (document, &documents)
        objects_from_document(a, document, &objects);
    VEC_EACH (object, &objects)
        if (object_is(*object, "apiextensions.k8s.io", "CustomResourceDefinition"))
            VEC_PUSH(a, reader->crds, *object);
}

static bool visit_for_crds(void *reader, Str path, FileKind kind)
{
    if (kind == FILE_REGULAR && classify_is_data_file(path))
        read_crds(reader, path, false);
    return true;
}

static bool load_crds(Arena *a, Context *context, Report *report)
{
    CrdReader reader = {a, &context->crds, report};
    size_t failures = report->failures.len;
    VEC_EACH (path, &context->options->crds) {
        size_t found = context->crds.len, failed = report->failures.len;
        if (file_info(*path).kind == FILE_DIRECTORY)
            walk_folder(
                a, &(FolderWalk){
                       .root = *path, .visit = visit_for_crds, .data = &reader, .report = report});
        else
            read_crds(&reader, *path, true);
        if (context->crds.len == found && report->failures.len == failed)
            report_failure(report, *path, "--crds found no CustomResourceDefinition there");
    }
    return report->failures.len == failures;
}

bool context_load(Arena *a, Options *options, Context *context, Report *report)
{
    *context = (Context){
        .options = options, .pool = pool_new(a, options->jobs), .progress = context->progress};
    context->packs = packs_load(a, &options->rule_dirs, report);
    if (!context->packs)
        return false;
    bool ok = load_facts(a, options, context, report) && choose_version(context, report);
    ok &= load_crds(a, context, report);
    size_t failures = report->failures.len;
    context->schemas = schema_folders_new(a, &options->schemas, context->kube_version, report);
    ok &= report->failures.len == failures;
    context->images = image_store_new(a, options, report);
    return ok && context->images;
}

bool context_with_options(const Context *base, const Options *options, Context *context,
                          Report *report)
{
    *context = *base;
    context->options = options;
    return choose_version(context, report);
}
