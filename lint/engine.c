/* Calls each check's hooks, and stamps what they report with the object in focus. */
#include "lint/engine.h"

#include <stdlib.h>

#include "base/os/path.h"
#include "diag/secrets/mask.h"
#include "kube/gitops.h"

enum { QUOTE_BYTES = 60 };

static int compare_with_id(const void *id, const void *check)
{
    return str_cmp(*(const Str *)id, str_from((*(const Check *const *)check)->id));
}

const Check *lint_find_check(Str id)
{
    const Check *const *found =
        bsearch(&id, lint_checks, lint_check_count, sizeof(const Check *), compare_with_id);
    return found ? *found : NULL;
}

const Check *check_of(const char *rule)
{
    return lint_find_check(str_from(rule));
}

bool check_blocks(const Check *check)
{
    return check->finds == FINDS_CRASH || check->finds == FINDS_BAD_SYNTAX;
}

/* False for an opt-in rule that was not asked for. */
static bool lint_enabled(const Lint *lint, const Check *check)
{
    return !check->opt_in ||
           strvec_has(&lint->context->options->enabled_rules, str_from(check->id));
}

Lint *lint_new(const Context *context, const Release *release, Diags *diags)
{
    Arena *a = diags->arena;
    Lint *lint = NEW(a, Lint);
    *lint = (Lint){a, context, release, .diags = diags, .shared = NEW(a, Map), .shared_arena = a};
    return lint;
}

Lint *lint_new_frugal(const Context *context, const Release *release, Diags *diags)
{
    Lint *lint = lint_new(context, release, diags);
    lint->arena = arena_child(diags->arena);
    lint->is_frugal = true;
    return lint;
}

static Diag *add(Lint *lint, const Check *check, Span at, const char *format, va_list args)
{
    Diag *d = diag_vadd(lint->diags, check->id, check->severity, at, format, args);
    const Object *o = lint->object;
    if (check->help)
        d->help = str_from(check->help);
    if (o) {
        d->subject = object_title(d->arena, o);
        d->ignored_rules =
            node_text(node_get(node_at(o->root, "metadata.annotations"), "preflight/ignore"));
    }
    return d;
}

Diag *lint_report(Lint *lint, Span at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Diag *d = add(lint, lint->check, at, format, args);
    va_end(args);
    return d;
}

Diag *lint_report_as(Lint *lint, const Check *check, Span at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Diag *d = add(lint, check, at, format, args);
    va_end(args);
    return d;
}

void lint_unchecked(Lint *lint, Str what, const char *why_format, ...)
{
    diags_unchecked(lint->diags, what, STR_FORMAT_REST(lint->arena, why_format));
}

void lint_focus(Lint *lint, const Object *object)
{
    lint->object = object;
}

Str lint_quote(Lint *lint, const Node *node)
{
    if (!node_is_scalar(node))
        return str_from(node_kind_name(node));
    if (node->len == 0)
        return S("an empty string");
    if (mask_is_secret(lint->arena, node->span))
        return S("the value");
    Str text = str_excerpt(lint->arena, node_text(node), QUOTE_BYTES);
    return str_format(lint->arena, "`%.*s`", STR_ARG(text));
}

Str lint_namespace(const Lint *lint, const Object *object)
{
    return object->namespace.len ? object->namespace : lint->release->namespace;
}

void *lint_shared(Lint *lint, const char *key, void *(*build)(Lint *lint, Arena *a))
{
    void *found = map_get(lint->shared, str_from(key));
    if (!found && !map_has(lint->shared, str_from(key))) {
        found = build(lint, lint->shared_arena);
        map_put(lint->shared_arena, lint->shared, str_copy(lint->shared_arena, str_from(key)),
                found);
    }
    return found;
}

typedef struct {
    ArenaMark mark;
    size_t diags;
} HookStart;

static inline HookStart hook_start(const Lint *lint)
{
    return (HookStart){lint->is_frugal ? arena_mark(lint->arena) : (ArenaMark){0},
                       lint->diags->list.len};
}

/* What a check worked out is of no more use unless a diagnostic may point into it. */
static void hook_end(const Lint *lint, HookStart start)
{
    if (lint->is_frugal && lint->diags->list.len == start.diags)
        arena_rewind(lint->arena, start.mark);
}

/* Runs one hook of every check that has it. */
#define RUN_HOOK(lint, hook, focus, argument)             \
    for (size_t i = 0; i < lint_check_count; i++) {       \
        const Check *check = lint_checks[i];              \
        if (check->hook && lint_enabled((lint), check)) { \
            (lint)->check = check;                        \
            (lint)->object = (focus);                     \
            HookStart start = hook_start(lint);           \
            check->hook((lint), (argument));              \
            hook_end((lint), start);                      \
        }                                                 \
    }

void lint_yaml_error(Lint *lint, const YamlError *error)
{
    RUN_HOOK(lint, on_yaml_error, NULL, error)
}

void lint_chart_error(Lint *lint,
                      const struct HelmError *error){RUN_HOOK(lint, on_chart_error, NULL, error)}

Diag *lint_template_error(Lint *lint, const struct TemplateError *error)
{
    size_t first = lint->diags->list.len;
    RUN_HOOK(lint, on_template_error, NULL, error)
    return lint->diags->list.items[first];
}

void lint_kustomize_fault(Lint *lint, const struct KustomizeFault *fault)
{
    RUN_HOOK(lint, on_kustomize_fault, NULL, fault)
}

void lint_gitops_fault(Lint *lint, const struct GitopsFault *fault)
{
    RUN_HOOK(lint, on_gitops_fault, fault->object, fault)
}

void lint_chart(Lint *lint, const struct ChartRun *chart)
{
    lint->chart = chart;
    RUN_HOOK(lint, on_chart, NULL, chart)
}

void lint_values(Lint *lint, const struct ChartRun *chart, const struct HelmRelease *release)
{
    lint->chart = chart;
    RUN_HOOK(lint, on_values, NULL, release)
}

void lint_template(Lint *lint, const struct ChartRun *chart, const struct Template *template)
{
    lint->chart = chart;
    RUN_HOOK(lint, on_template, NULL, template)
}

void lint_reads(Lint *lint, const struct ChartRun *chart, const struct FieldReads *reads)
{
    lint->chart = chart;
    RUN_HOOK(lint, on_reads, NULL, reads)
}

void lint_whole_document(Lint *lint, const YamlDocument *document, const Object *object)
{
    RUN_HOOK(lint, on_document, object, document)
    lint->object = NULL;
}

void lint_dropped_object(Lint *lint, const Object *object)
{
    RUN_HOOK(lint, on_dropped_object, object, object)
}

void lint_unused_suppression(Lint *lint, Span rule)
{
    RUN_HOOK(lint, on_unused_suppression, NULL, rule)
}

static void walk_schema_once(Lint *lint, const Object *object)
{
    const Check *walked = NULL;
    for (size_t i = 0; i < lint_check_count; i++) {
        const Check *check = lint_checks[i];
        if (!check->on_schema || (walked && walked->on_schema == check->on_schema))
            continue;
        lint->check = walked = check;
        lint->object = object;
        HookStart start = hook_start(lint);
        check->on_schema(lint, object);
        hook_end(lint, start);
    }
}

static void drop_explained_absences(Diags *diags, size_t first)
{
    bool explained = false;
    for (size_t i = first; i < diags->list.len; i++)
        explained |= diags->list.items[i]->is_stray_key;
    size_t kept = first;
    for (size_t i = first; i < diags->list.len; i++)
        if (!explained || !diags->list.items[i]->is_absence)
            diags->list.items[kept++] = diags->list.items[i];
    diags->list.len = kept;
}

void lint_object(Lint *lint, const Object *object)
{
    size_t first = lint->diags->list.len;
    RUN_HOOK(lint, on_object, object, object)
    walk_schema_once(lint, object);
    if (object->pod) {
        RUN_HOOK(lint, on_pod, object, object->pod)
        VEC_EACH (container, &object->pod->containers)
            RUN_HOOK(lint, on_container, object, container)
    }
    drop_explained_absences(lint->diags, first);
    lint->object = NULL;
}

void lint_release(Lint *lint)
{
    RUN_HOOK(lint, on_release, NULL, lint->release)
}

static void note_host_paths(const Pod *pod, Report *report)
{
    const Node *volumes = node_get(pod->spec, "volumes");
    NODE_EACH_ITEM (volume, volumes) {
        Str path = node_text_at(volume, "hostPath.path");
        if (!path.len)
            continue;
        path = path_clean(report->arena, str_copy(report->arena, path));
        VEC_PUSH(report->arena, &report->host_paths, path);
        /* The kubelet creates such a file only in a folder that is there. */
        if (str_is(node_text_at(volume, "hostPath.type"), "FileOrCreate"))
            VEC_PUSH(report->arena, &report->host_paths, path_dir(path));
    }
}

static void lint_given_object(Lint *lint, const Object *object, Report *report)
{
    if (report && object->pod)
        note_host_paths(object->pod, report);
    lint->report = report;
    RUN_HOOK(lint, on_given_object, object, object)
    lint->report = NULL;
}

static void lint_surroundings(Lint *lint, Report *report)
{
    lint->report = report;
    RUN_HOOK(lint, on_environment, NULL, lint->release)
    lint->report = NULL;
}

void lint_environment(Lint *lint, Report *report)
{
    VEC_EACH (object, &lint->release->objects)
        lint_given_object(lint, *object, report);
    lint_surroundings(lint, report);
}

void lint_dockerfile(Lint *lint, const struct Dockerfile *dockerfile)
{
    RUN_HOOK(lint, on_dockerfile, NULL, dockerfile)
}

void lint_evidence(Lint *lint, const struct Evidence *evidence)
{
    RUN_HOOK(lint, on_evidence, NULL, evidence)
}

void lint_image(Lint *lint, const struct Image *image)
{
    RUN_HOOK(lint, on_image, NULL, image)
}

void lint_all(Lint *lint, Report *report)
{
    /* One pass, since each waits on memory when the release is large. */
    for (size_t i = 0; i < lint->release->objects.len; i++) {
        const Object *object = lint->release->objects.items[i];
        lint_object(lint, object);
        lint_given_object(lint, object, report);
    }
    lint_release(lint);
    if (lint->is_frugal)
        arena_trim(lint->arena);
    lint_surroundings(lint, report);
}

Release release_new(const Context *context)
{
    return (Release){.namespace = context->options->namespace,
                     .kube_minor = context->kube_minor,
                     .is_upgrade = context->options->is_upgrade};
}

void release_add(Arena *a, Release *release, Object *object)
{
    VEC_PUSH(a, &release->objects, object);
    release->has_patches |= object->partial;
    if (object_is(object, "apiextensions.k8s.io", "CustomResourceDefinition") && !object->partial)
        VEC_PUSH(a, &release->crds, object);
}
