/* Much of a cluster is made by hand or by Terraform, so that the tree lacks an object is a fault
 * only with more evidence: it nearly has it, or it is where such objects are kept. */
#include "input/gitops/references.h"

#include "base/core/effort.h"
#include "base/core/suggest.h"

enum { MOST_SUGGESTIONS = 100, SLIP_DISTANCE = 2, HASH_LENGTH = 10, EFFORT_PER_DEPENDENCY = 100 };

/* `flux bootstrap` and Flux's operator both create a source and a Kustomization of this name. */
#define BOOTSTRAP_NAME S("flux-system")

typedef struct {
    Suggestion name;
    Str other_namespace; /* that has the very name */
    Str hashed_name;     /* the name with the suffix that Kustomize's generators add */
    bool has_alike, has_open_name;
} Neighbours;

/* A generator's `name: web` gives `web-5g7h2k9mb4`, which is written nowhere. */
static bool is_hashed_form(const Object *object, Str name)
{
    const Node *own = node_at(object->root, "metadata.name");
    return own && object->name.len == name.len + 1 + HASH_LENGTH &&
           str_starts(object->name, name) && str_eq(span_text(own->span), name);
}

static void look_around(const Register *r, bool is_own, const Reference *wanted, Neighbours *out)
{
    const Listings *alike = map_get(&r->by_kind, wanted->kind);
    for (size_t i = 0; alike && i < alike->len; i++) {
        const Object *object = alike->items[i].object;
        out->has_alike = true;
        /* One that no deployment fills in may become any name. */
        out->has_open_name |= alike->items[i].cluster && text_is_open(object->name);
        if (str_eq(object->name, wanted->name))
            out->other_namespace = object->namespace;
        else
            suggest_offer(&out->name, object->name);
        /* Kustomize renames a reference only within one namespace. An object with none may get the
         * generator's from whatever deploys it. */
        bool awaits_namespace = !wanted->namespace.len && object->namespace.len;
        if (is_own && !awaits_namespace && is_hashed_form(object, wanted->name))
            out->hashed_name = object->name;
    }
}

static bool is_reported(const Scope *s, const Object *owner, const Reference *wanted,
                        const Neighbours *near)
{
    if (near->name.best.len || near->hashed_name.len)
        return true;
    /* A copy in each namespace is usual for these, and so is making them by hand. */
    if (STR_IN(wanted->kind, "ConfigMap", "Secret"))
        return false;
    if (near->other_namespace.len)
        return true;
    bool is_whole = s->cluster && !s->cluster->has_foreign_part && !near->has_open_name;
    /* The source that starts it all is often given to Flux from outside. */
    bool may_be_given =
        str_is(wanted->kind, "GitRepository") ||
        (gitops_kind(owner) == GITOPS_KUSTOMIZATION && !str_eq(wanted->kind, owner->kind));
    return is_whole && (s->cluster->is_bootstrapped || (near->has_alike && !may_be_given));
}

static Str help_for(Arena *a, const Neighbours *near)
{
    if (near->hashed_name.len)
        return S(
            "Kustomize adds a hash to its name: set `disableNameSuffixHash`, or add this field "
            "to a `nameReference` under `configurations`");
    if (near->other_namespace.len)
        return str_format(a, "there is one in the namespace `%.*s`",
                          STR_ARG(near->other_namespace));
    if (near->name.best.len)
        return str_format(a, "did you mean `%.*s`?", STR_ARG(near->name.best));
    return (Str){0};
}

static bool is_made_by_a_controller(const Scope *s, const Reference *wanted)
{
    bool is_promised = map_has(&s->own.made_secrets, wanted->name) ||
                       (s->catalog && map_has(&s->catalog->objects.made_secrets, wanted->name));
    return str_is(wanted->kind, "ExternalArtifact") ||
           (str_is(wanted->kind, "Secret") && is_promised);
}

static void check_reference(Scope *s, const Object *owner, const Node *node, const char *kind)
{
    Arena *a = s->arena;
    Reference wanted = reference_in(owner, node, kind);
    bool is_judged = wanted.name.len && wanted.kind.len && !text_is_open(wanted.name) &&
                     !str_eq(wanted.name, BOOTSTRAP_NAME) &&
                     !node_is_true(node_get(node, "optional"));
    if (!is_judged || is_made_by_a_controller(s, &wanted) || scope_has_anywhere(s, &wanted))
        return;
    Neighbours near = {.name = {.wanted = wanted.name}};
    if (s->faults.len < MOST_SUGGESTIONS) {
        look_around(&s->own, true, &wanted, &near);
        if (s->catalog)
            look_around(&s->catalog->objects, false, &wanted, &near);
    }
    bool holds_data = STR_IN(wanted.kind, "ConfigMap", "Secret");
    if (!holds_data)
        suggest_offer(&near.name, BOOTSTRAP_NAME);
    /* `gitea-database` is no slip for `gatus-database`. */
    if (near.name.best.len && edit_distance(near.name.best, wanted.name) > SLIP_DISTANCE)
        near.name.best = (Str){0};
    if (!is_reported(s, owner, &wanted, &near)) {
        report_unchecked(s->report,
                         str_format(a, "whether the %.*s `%.*s` is there", STR_ARG(wanted.kind),
                                    STR_ARG(wanted.name)),
                         "Flux needs it, and the repository does not have it");
        return;
    }
    scope_rests_on_all(s);
    Str where =
        wanted.namespace.len ? str_format(a, " in `%.*s`", STR_ARG(wanted.namespace)) : S("");
    GitopsFault *fault =
        scope_fault(s, GITOPS_MISSING_REFERENCE, owner, node_get(node, "name")->span,
                    "the repository has no %.*s `%.*s`%.*s, and Flux will wait for it",
                    STR_ARG(wanted.kind), STR_ARG(wanted.name), STR_ARG(where));
    bool is_whole = s->cluster && s->cluster->is_bootstrapped && !s->cluster->has_gaps;
    fault->is_proved = near.hashed_name.len || (is_whole && !holds_data && !near.has_open_name);
    fault->help = help_for(a, &near);
}

static bool is_same(const Object *x, const Object *y)
{
    return str_eq(x->name, y->name) && str_eq(x->namespace, y->namespace);
}

/* Whether `from`, or anything that it waits for, is `goal`. */
static bool leads_to(Scope scope, const Object *from, const Object *goal)
{
    Scratch scratch;
    Arena *a = scope.arena = scratch_open(&scratch);
    VEC(const Object *) queue = {0};
    Map seen = {0};
    bool is_reached = false;
    VEC_PUSH(a, &queue, from);
    for (size_t i = 0; i < queue.len && !is_reached; i++) {
        const Object *object = queue.items[i];
        const Node *list = node_at(object->root, "spec.dependsOn");
        is_reached = is_same(object, goal);
        NODE_EACH_ITEM (item, list) {
            effort_spend(EFFORT_PER_DEPENDENCY, "following its `dependsOn`");
            Reference reference = reference_in(object, item, str_cstr(a, object->kind));
            Str key = str_join(a, (Str[]){reference.namespace, reference.name}, 2, S("/"));
            const Object *next = map_add(a, &seen, key) ? scope_find(&scope, &reference) : NULL;
            if (next)
                VEC_PUSH(a, &queue, next);
        }
    }
    scratch_close(&scratch);
    return is_reached;
}

static void check_dependency(Scope *s, const Object *object, const Node *item)
{
    const char *kind = str_cstr(s->arena, object->kind);
    Reference reference = reference_in(object, item, kind);
    const Object *first = scope_find(s, &reference);
    check_reference(s, object, item, kind);
    if (!first || !reference.name.len || !leads_to(*s, first, object))
        return;
    GitopsFault *fault = scope_fault(
        s, GITOPS_DEPENDENCY_CYCLE, object, node_get(item, "name")->span,
        "`%.*s` waits for itself by way of this, so Flux never applies it", STR_ARG(object->name));
    /* With its namespace unknown, it may be another of that name. */
    fault->is_proved = object->namespace.len || !node_get(item, "namespace");
}

void references_check(Scope *s, const Object *object)
{
    static const char *const single[] = {"spec.sourceRef", "spec.chartRef",
                                         "spec.chart.spec.sourceRef"};
    static const char *const lists[] = {"spec.valuesFrom", "spec.postBuild.substituteFrom"};
    for (size_t i = 0; i < COUNT(single); i++)
        check_reference(s, object, node_at(object->root, single[i]), "");
    for (size_t i = 0; i < COUNT(lists); i++) {
        const Node *list = node_at(object->root, lists[i]);
        NODE_EACH_ITEM (item, list)
            check_reference(s, object, item, "");
    }
    const Node *dependencies = node_at(object->root, "spec.dependsOn");
    NODE_EACH_ITEM (item, dependencies)
        check_dependency(s, object, item);
}
