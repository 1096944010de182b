/* Helm refuses to touch an object that it has not marked as this release's. */
#include "cluster/facts/facts.h"
#include "helm/history/history.h"
#include "lint/install/existing.h"
#include "lint/install/steps.h"

enum { OTHERS_NAMED = 8 };

/* The objects that one owner has, which are one cause. */
typedef struct {
    Diag *diag;
    StrVec others; /* besides the one that is reported */
} Clash;

static Diag *report_other_release(Lint *lint, const Object *object, HelmOwner owner)
{
    const Options *options = lint->context->options;
    Str title = object_title(lint->arena, object);
    Diag *d = lint_report(lint, object_span(object),
                          "%.*s exists, and belongs to release `%.*s` in namespace `%.*s`",
                          STR_ARG(title), STR_ARG(owner.name), STR_ARG(owner.namespace));
    bool other_name = options->release.len && !str_eq(options->release, owner.name);
    bool other_namespace = options->namespace.len && !str_eq(options->namespace, owner.namespace);
    if (other_name || other_namespace) {
        diag_help(d, "rename the object or switch it off in one release, or pass --take-ownership");
    } else {
        d->severity = SEVERITY_WARNING;
        diag_help(d, "if that is this release, say so: --release %.*s -n %.*s", STR_ARG(owner.name),
                  STR_ARG(owner.namespace));
    }
    return d;
}

static bool may_be_in_manifest(const Lint *lint)
{
    const HelmHistory *history = lint->context->history;
    return lint->release->is_upgrade && history && history->exists == TRUTH_YES &&
           !history->is_read;
}

static Diag *report_unmarked(Lint *lint, const Object *object, const Object *existing)
{
    Str title = object_title(lint->arena, object);
    Diag *d = lint_report(lint, object_span(object), "%.*s exists, and belongs to no Helm release",
                          STR_ARG(title));
    diag_help(d, "delete it, switch it off in the chart, or pass --take-ownership");
    if (!existing->live) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "the facts give it no uid, so they may have left out Helm's annotations too");
    } else if (may_be_in_manifest(lint)) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "Helm does not ask if the release's last revision has the object");
    }
    return d;
}

static void note_others(Arena *a, const Clash *clash)
{
    Str names = strvec_list_some(a, &clash->others, OTHERS_NAMED);
    if (clash->others.len)
        diag_note(clash->diag, "the same goes for %.*s", STR_ARG(names));
}

/* Helm asks whose it is for each object that is new to the release, but for hooks and crds/. */
static const Object *find_to_adopt(Lint *lint, const Object *object)
{
    if (install_sends(lint, object).step != STEP_APPLY || existing_in_manifest(lint, object))
        return NULL;
    Existing existing = existing_read(lint, object);
    if (existing.exists == TRUTH_UNKNOWN && lint->context->options->mode == MODE_CHECK)
        lint_unchecked(lint,
                       str_format(lint->arena, "whether each %.*s of the chart is free to be made",
                                  STR_ARG(object->kind)),
                       "%.*s", STR_ARG(existing.why));
    return existing.object;
}

static void visit(Lint *lint, const Release *release)
{
    Arena *a = lint->arena;
    Map clashes = {0};
    const Options *options = lint->context->options;
    if (!release->is_chart || !lint->context->facts->given || options->take_ownership ||
        options->install.is_template_only)
        return;
    for (size_t i = 0; i < release->objects.len; i++) {
        const Object *object = release->objects.items[i], *existing = find_to_adopt(lint, object);
        HelmOwner owner = existing ? existing_owner(existing) : (HelmOwner){0};
        if (!existing ||
            (str_eq(owner.name, release->name) && str_eq(owner.namespace, release->namespace)))
            continue;
        Str key = str_join(a, (Str[]){owner.namespace, owner.name}, 2, S("/"));
        Clash *clash = map_get(&clashes, key);
        if (clash) {
            VEC_PUSH(a, &clash->others, object_title(a, object));
            continue;
        }
        lint_focus(lint, object);
        clash = NEW(a, Clash);
        clash->diag = owner.name.len ? report_other_release(lint, object, owner)
                                     : report_unmarked(lint, object, existing);
        map_put(a, &clashes, key, clash);
    }
    MAP_EACH (entry, &clashes)
        note_others(a, entry->value);
}

const Check check_foreign_object = {
    .id = "foreign-object",
    .severity = SEVERITY_ERROR,
    .summary = "an object of the chart exists and belongs to another release",
    .why = "Helm stops with \"exists and cannot be imported into the current release\". It usually "
           "concerns CRDs, ClusterRoles and other objects without a namespace. It is a warning "
           "when `--release` or `-n` is not given and the owner could be this release.",
    .bad = "# the cluster has this ClusterRole from another release\nkind: "
           "ClusterRole\nmetadata:\n  name: reader",
    .good = "kind: ClusterRole\nmetadata:\n  name: {{ .Release.Name }}-reader",
    .on_environment = visit,
};
