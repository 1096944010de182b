/* Finds the candidates by the selector's rarest label. */
#include "lint/release/selection.h"

#include "kube/selector.h"

const Node *selection_wanted(const Reference *selector)
{
    bool is_plain = selector->row->by == REFERS_BY_LABELS;
    return is_plain ? selector->value : node_get(selector->value, "matchLabels");
}

static const Node *labels_of(const Object *object)
{
    return node_get(object->pod ? object->pod->metadata : node_get(object->root, "metadata"),
                    "labels");
}

const Node *selection_labels(const Reference *selector, const Object *object)
{
    bool wants_pods = strcmp(selector->row->to.kind, "Pod") == 0;
    return wants_pods == (object->pod != NULL) ? labels_of(object) : NULL;
}

/* Kubernetes puts these on pods, whatever their template says. */
static bool is_added_by_controller(Str key)
{
    return STR_IN(key, "statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index",
                  "pod-template-hash", "controller-revision-hash", "job-name", "controller-uid") ||
           str_starts(key, S("batch.kubernetes.io/"));
}

bool selection_has_label(const Node *labels, const Pair *wanted)
{
    const Node *label = node_find(labels, node_text(&wanted->key));
    return label ? str_eq(node_text(label), node_text(&wanted->value))
                 : is_added_by_controller(node_text(&wanted->key));
}

/* A monitor may look in other namespaces than its own. */
bool selection_looks_in(const Joints *joints, const Reference *selector, Str namespace)
{
    const Node *names = node_at(selector->holder, "namespaceSelector.matchNames");
    if (node_is_true(node_at(selector->holder, "namespaceSelector.any")))
        return true;
    NODE_EACH_ITEM (name, names)
        if (namespaces_meet(node_text(name), namespace))
            return true;
    return !node_count(names) &&
           namespaces_meet(joints_namespace(joints, selector->from), namespace);
}

static Str label_key(Arena *a, Str namespace, const Pair *label)
{
    return str_join(a, (Str[]){namespace, node_text(&label->key), node_text(&label->value)}, 3,
                    S(" "));
}

static const Map *label_index(Joints *joints, bool by_namespace)
{
    const char *const kinds[] = {"Pod", "Service"};
    Arena *a = joints->arena;
    if (joints->by_label[by_namespace])
        return joints->by_label[by_namespace];
    Map *index = joints->by_label[by_namespace] = NEW(a, Map);
    for (size_t i = 0; i < COUNT(kinds); i++) {
        Objects objects = joints_of_kind(joints, kinds[i]);
        VEC_EACH (object, &objects) {
            const Node *labels = labels_of(*object);
            Str namespace = by_namespace ? joints_namespace(joints, *object) : S("");
            NODE_EACH_PAIR (label, labels)
                objects_file_under(a, index, label_key(a, namespace, label), *object);
        }
    }
    return index;
}

/* False if there are too many to look at, or no label to go by. */
static bool find_candidates(Joints *joints, const Node *wanted, Str namespace, Objects *fewest)
{
    Arena *a = joints->arena;
    const Map *index = label_index(joints, namespace.len > 0);
    ArenaMark mark = arena_mark(a);
    bool has_label = false;
    NODE_EACH_PAIR (label, wanted) {
        if (is_added_by_controller(node_text(&label->key)))
            continue;
        const Objects *found = map_get(index, label_key(a, namespace, label));
        if (!has_label || !found || found->len < fewest->len)
            *fewest = found ? *found : (Objects){0};
        has_label = true;
    }
    arena_rewind(a, mark);
    return has_label && fewest->len <= SELECTION_CANDIDATE_LIMIT;
}

static bool has_all(const Node *labels, const Node *wanted)
{
    NODE_EACH_PAIR (label, wanted)
        if (!selection_has_label(labels, label))
            return false;
    return true;
}

static bool meets_expressions(const Reference *selector, const Node *labels)
{
    const Node *expressions = node_get(selector->value, "matchExpressions");
    NODE_EACH_ITEM (expression, expressions)
        if (!selector_expression_matches(expression, labels))
            return false;
    return true;
}

Selection selection_of(Arena *a, Joints *joints, const Reference *selector)
{
    enum { LABEL_LIMIT = 64 };
    const Node *wanted = selection_wanted(selector);
    Objects candidates = {0};
    Selection selection = {0};
    if (node_count(wanted) > LABEL_LIMIT)
        return selection;
    /* Where many namespaces hold the same product, its own namespace has to do. */
    selection.is_empty = find_candidates(joints, wanted, S(""), &candidates);
    if (!node_count(wanted) && node_count(node_get(selector->value, "matchExpressions")))
        candidates = joints_of_kind(joints, selector->row->to.kind);
    else if (!selection.is_empty)
        find_candidates(joints, wanted, joints_namespace(joints, selector->from), &candidates);
    if (candidates.len > SELECTION_CANDIDATE_LIMIT)
        return selection;
    VEC_EACH (each, &candidates) {
        const Node *labels = selection_labels(selector, *each);
        if (!labels || !has_all(labels, wanted))
            continue;
        if (!selection_looks_in(joints, selector, joints_namespace(joints, *each))) {
            selection.elsewhere = *each;
            continue;
        }
        selection.is_empty = false;
        if (meets_expressions(selector, labels))
            VEC_PUSH(a, &selection.selected, *each);
    }
    return selection;
}
