/* The server notes who has set each field, as a tree: {"f:spec": {"f:replicas": {}}}. An item of a
 * list is `k:{"name":"app"}`. An apply may not change a field that another manager has set. */
#include "base/core/buf.h"
#include "base/core/effort.h"
#include "cluster/facts/facts.h"
#include "lint/install/existing.h"
#include "lint/install/steps.h"
#include "lint/schema/fields.h"

typedef struct {
    Lint *lint;
    Buf path; /* ".spec.replicas" */
    const Node *changed;
} Search;

/* The keys have their defaults filled in, such as a port's protocol; the manifest may lack those.
 */
static const Node *find_item(const Node *list, const Node *keys)
{
    effort_spend(node_count(list), "comparing field managers");
    NODE_EACH_ITEM (item, list) {
        size_t equal = 0, different = 0;
        NODE_EACH_PAIR (key, keys) {
            const Node *own = node_find(item, node_text(&key->key));
            equal += own && node_equal(own, &key->value);
            different += own && !node_equal(own, &key->value);
        }
        if (equal && !different)
            return item;
    }
    return NULL;
}

/* Owning `labels: {}` does not make a manager the owner of each label. These maps are one field. */
static bool is_one_field(Str name, const Node *wanted)
{
    return !node_is_map(wanted) ||
           STR_IN(name, "selector", "nodeSelector", "roleRef", "secretKeyRef", "configMapKeyRef");
}

static bool find_change(Search *s, const Node *owned, const Node *wanted, const Node *held);

static bool find_in_field(Search *s, Str name, const Node *owned, const Node *wanted,
                          const Node *held)
{
    buf_printf(&s->path, ".%.*s", STR_ARG(name));
    if (node_is_null(wanted) || !held)
        return false;
    if (node_count(owned))
        return find_change(s, owned, wanted, held);
    s->changed = wanted;
    return is_one_field(name, wanted) && !node_equal(wanted, held);
}

static bool find_in_item(Search *s, Str key_text, const Node *owned, const Node *wanted,
                         const Node *held)
{
    YamlError error;
    Arena *a = s->lint->arena;
    const Node *keys = yaml_load(a, source_new(a, S("cluster"), key_text), &error);
    const Pair *first = node_pair_at(keys, 0);
    buf_printf(&s->path, "[%.*s]", STR_ARG(first ? node_text(&first->value) : S("")));
    return find_change(s, owned, find_item(wanted, keys), find_item(held, keys));
}

static bool find_change(Search *s, const Node *owned, const Node *wanted, const Node *held)
{
    size_t length = s->path.len;
    if (!wanted || !held)
        return false;
    effort_spend(node_count(owned) * node_count(held) / 16, "comparing field managers");
    NODE_EACH_PAIR (pair, owned) {
        Str name = node_text(&pair->key);
        s->path.len = length;
        if (str_take_prefix(&name, S("k:"))) {
            if (find_in_item(s, name, &pair->value, wanted, held))
                return true;
        } else if (str_take_prefix(&name, S("f:"))) {
            if (find_in_field(s, name, &pair->value, node_find(wanted, name),
                              node_find(held, name)))
                return true;
        }
    }
    return false;
}

/* Helm's manager has the name of its program, and takes over what that patched in earlier days. */
static bool is_other_manager(const Node *entry)
{
    return !str_starts(node_text_at(entry, "manager"), S("helm")) &&
           !str_is(node_text_at(entry, "subresource"), "status");
}

static void check_managers(Lint *lint, const Object *object, const Object *held)
{
    NODE_EACH_ITEM (entry, node_at(held->root, "metadata.managedFields")) {
        Search s = {lint, {.arena = lint->arena}};
        if (!is_other_manager(entry) ||
            !find_change(&s, node_get(entry, "fieldsV1"), object->root, held->root))
            continue;
        Str manager = node_text_at(entry, "manager");
        Diag *d = lint_report(lint, field_span(s.changed),
                              "Helm 4 may not change `%.*s` of %.*s, since `%.*s` has set it",
                              STR_ARG(str_drop(buf_str(&s.path), 1)),
                              STR_ARG(object_title(lint->arena, object)), STR_ARG(manager));
        diag_note(d, "server-side apply stops at the conflict; Helm 3 overwrites the field");
        if (install_may_be_client_side(lint))
            d->severity = SEVERITY_WARNING;
    }
}

/* Helm sets its own label and annotations on an object that it takes over, whatever the chart says.
 */
static void check_marks(Lint *lint, const Object *object, const Object *held)
{
    static const char *const marks[][2] = {{"labels", "app.kubernetes.io/managed-by"},
                                           {"annotations", "meta.helm.sh/release-name"},
                                           {"annotations", "meta.helm.sh/release-namespace"}};
    const Str wanted[] = {S("Helm"), lint->release->name, lint->release->namespace};
    const Node *metadata = node_get(held->root, "metadata");
    for (size_t i = 0; i < COUNT(marks); i++) {
        const Node *mark = node_get(node_get(metadata, marks[i][0]), marks[i][1]);
        if (!mark || str_eq(node_text(mark), wanted[i]))
            continue;
        NODE_EACH_ITEM (entry, node_get(metadata, "managedFields")) {
            const Node *owned = node_find(node_at(entry, "fieldsV1.f:metadata"),
                                          str_format(lint->arena, "f:%s", marks[i][0]));
            if (is_other_manager(entry) &&
                node_find(owned, str_format(lint->arena, "f:%s", marks[i][1])))
                lint_report(lint, object_span(object),
                            "Helm 4 may not change `%s` of %.*s, since `%.*s` has set it",
                            marks[i][1], STR_ARG(object_title(lint->arena, object)),
                            STR_ARG(node_text_at(entry, "manager")));
        }
    }
}

static void visit(Lint *lint, const Object *object)
{
    const Options *options = lint->context->options;
    if (!lint->release->is_chart || !install_is_server_side(lint) || !lint->context->facts->given)
        return;
    /* --force-conflicts does not reach hooks. */
    const Object *held = existing_updated(lint, object);
    if (!held || (options->install.force_conflicts && !object->hooks.len))
        return;
    Existing existing = existing_read(lint, object);
    if (!existing.is_whole && !node_at(held->root, "metadata.managedFields")) {
        lint_unchecked(lint, S("whether another manager has set a field that Helm 4 changes"),
                       "%.*s", STR_ARG(existing.why));
        return;
    }
    check_managers(lint, object, held);
    if (install_sends(lint, object).step == STEP_APPLY)
        check_marks(lint, object, held);
}

const Check check_field_conflict = {
    .id = "field-conflict",
    .severity = SEVERITY_ERROR,
    .summary = "Helm 4 would change a field that someone else has set",
    .why = "Server-side apply refuses to change a field that another manager has set: `replicas` "
           "after `kubectl scale` or an autoscaler, an image after `kubectl set image`, a CRD "
           "that was applied by hand. Helm 3 overwrites it. A snapshot does not tell who has "
           "set what.",
    .bad = "# after `kubectl scale --replicas=5`\nreplicas: 2",
    .good = "{{- if not .Values.autoscaling.enabled }}\nreplicas: 2\n{{- end }}",
    .help = "leave the field out, give it the cluster's value, or pass --force-conflicts here and "
            "to Helm",
    .on_given_object = visit,
};
