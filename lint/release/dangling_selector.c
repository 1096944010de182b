/* Selectors that were meant for the release's own pods or Services, and that match none. */
#include "lint/release/absence.h"
#include "lint/release/makers.h"
#include "lint/release/selection.h"

enum { SEARCH_LIMIT = 100 }; /* each search for what was meant goes through every workload */

typedef struct {
    Lint *lint;
    Joints *joints;
    size_t searches;
    Map *taken; /* see is_taken */
} Scan;

/* How far an object is from being selected. */
typedef struct {
    const Object *object;
    size_t matched, missed;
    const Pair *miss;     /* the first */
    bool is_on_workload;  /* every label that the pods lack is on the workload itself */
    bool has_other_value; /* for one of the keys */
} Distance;

static Distance distance_to(const Reference *selector, const Object *object)
{
    const Node *wanted = selection_wanted(selector), *labels = selection_labels(selector, object);
    const Node *own = object->pod ? node_at(object->root, "metadata.labels") : NULL;
    Distance distance = {object, .is_on_workload = true};
    NODE_EACH_PAIR (label, wanted) {
        if (selection_has_label(labels, label)) {
            distance.matched++;
            continue;
        }
        if (distance.missed++ == 0)
            distance.miss = label;
        distance.is_on_workload &= selection_has_label(own, label);
        distance.has_other_value |= node_find(labels, node_text(&label->key)) != NULL;
    }
    return distance;
}

static Str taken_key(Arena *a, const Reference *selector, const Object *object)
{
    return str_format(a, "%p %p", (const void *)selector->row, (const void *)object);
}

/* Whether another selector of this kind has the object. */
static bool is_taken(Scan *scan, const Reference *selector, const Object *object)
{
    Arena *a = scan->lint->arena;
    if (!scan->taken) {
        scan->taken = NEW(a, Map);
        VEC_EACH (other, &scan->joints->references) {
            Selection selection =
                reference_selects(other) ? selection_of(a, scan->joints, other) : (Selection){0};
            VEC_EACH (each, &selection.selected)
                map_add(a, scan->taken, taken_key(a, other, *each));
        }
    }
    return map_has(scan->taken, taken_key(a, selector, object));
}

static bool is_closer(Distance one, Distance other)
{
    if (one.is_on_workload != other.is_on_workload)
        return one.is_on_workload;
    return one.missed < other.missed;
}

static Distance find_nearest(Scan *scan, const Reference *selector)
{
    Objects all = joints_of_kind(scan->joints, selector->row->to.kind);
    Distance nearest = {0};
    VEC_EACH (each, &all) {
        const Object *object = *each;
        if (object->hooks.len ||
            !selection_looks_in(scan->joints, selector, joints_namespace(scan->joints, object)))
            continue;
        Distance distance = distance_to(selector, object);
        if (distance.missed && (!nearest.object || is_closer(distance, nearest)))
            nearest = distance;
    }
    return nearest;
}

/* Labels that say which program a pod runs, which does not change while it runs. */
static bool is_identity(Str key)
{
    return STR_IN(key, "app", "release", "chart", "heritage", "k8s-app", "app.kubernetes.io/name",
                  "app.kubernetes.io/instance");
}

/* A database's pods mark their leader with `role: primary` once they run. */
static bool may_be_labelled_later(Scan *scan, Distance nearest)
{
    Objects workloads = joints_of_kind(scan->joints, "Pod");
    Action patch = {S("patch"), S(""), S("pods"), .of_some_name = true, .in_some_namespace = true};
    Action update = patch;
    update.verb = S("update");
    if (!nearest.object || !nearest.object->pod || nearest.has_other_value ||
        is_identity(node_text(&nearest.miss->key)))
        return false;
    VEC_EACH (workload, &workloads) {
        Account account = pod_account((*workload)->pod, scan->joints->home);
        if (access_allows(joints_access(scan->joints), account, patch) != TRUTH_NO ||
            access_allows(joints_access(scan->joints), account, update) != TRUTH_NO)
            return true;
    }
    return false;
}

static bool has_own_name(Scan *scan, const Reference *selector)
{
    const Node *wanted = selection_wanted(selector);
    NODE_EACH_PAIR (label, wanted)
        if (joints_is_own_name(scan->joints, selector->from, &label->value))
            return true;
    return false;
}

/* A chart has one workload or Service, and itself wrote the selector that misses it. */
static bool has_no_other_candidate(Scan *scan, const Reference *selector, Distance nearest)
{
    Objects all = joints_of_kind(scan->joints, selector->row->to.kind);
    size_t count = 0;
    VEC_EACH (object, &all)
        count += !(*object)->hooks.len;
    return count == 1 && scan->joints->release->is_chart && !selector->row->is_harmless &&
           !joints_is_users_choice(scan->joints, selector->from, &nearest.miss->value);
}

static bool is_near_miss(Scan *scan, const Reference *selector, Distance nearest)
{
    if (!nearest.object)
        return false;
    bool is_its_twin = str_eq(nearest.object->name, selector->from->name);
    /* The chart's labels were renamed, but not in the budget that has the workload's name. */
    if (nearest.missed > 1)
        return is_its_twin && scan->joints->release->is_chart &&
               !is_taken(scan, selector, nearest.object) &&
               !joints_is_users_choice(scan->joints, selector->from, &nearest.miss->value);
    const Node *labels = selection_labels(selector, nearest.object);
    Str actual = node_text(node_find(labels, node_text(&nearest.miss->key)));
    if (names_are_near(actual, node_text(&nearest.miss->value)))
        return true;
    bool is_beside = nearest.object->document.source == selector->from->document.source;
    bool is_tied = is_its_twin || has_no_other_candidate(scan, selector, nearest) ||
                   (nearest.matched && (is_beside || scan->joints->release->is_chart));
    return is_tied && !is_taken(scan, selector, nearest.object);
}

/* Whether the cluster has something that it selects. A snapshot keeps few pods, so this goes by the
 * workloads too. */
static Truth cluster_has(Scan *scan, const Reference *selector)
{
    static const GroupKind kinds[] = {{"apps", "Deployment"},
                                      {"apps", "DaemonSet"},
                                      {"apps", "StatefulSet"},
                                      {"", "Pod"},
                                      {"", "Service"}};
    const Facts *facts = scan->joints->facts;
    Str namespace = lint_namespace(scan->lint, selector->from);
    bool wants_pods = strcmp(selector->row->to.kind, "Pod") == 0;
    bool is_known = namespace.len && !node_get(selector->holder, "namespaceSelector");
    for (size_t i = 0; i < COUNT(kinds); i++) {
        if (wants_pods == (strcmp(kinds[i].kind, "Service") == 0))
            continue;
        VEC_EACH (object, facts_objects(facts, str_from(kinds[i].group), str_from(kinds[i].kind)))
            if (selection_looks_in(scan->joints, selector, (*object)->namespace) &&
                !distance_to(selector, *object).missed)
                return TRUTH_YES;
        if (strcmp(kinds[i].kind, "Pod") != 0)
            is_known &= facts_list_complete(facts, str_from(kinds[i].kind), namespace);
    }
    return is_known ? TRUTH_NO : TRUTH_UNKNOWN;
}

static bool is_fault(Scan *scan, const Reference *selector, Distance nearest)
{
    Truth exists = cluster_has(scan, selector);
    if (exists == TRUTH_YES || (nearest.object && joints_is_patched(scan->joints, nearest.object)))
        return false;
    if (nearest.object && nearest.is_on_workload)
        return true;
    if (makers_may_add(scan->lint, selector->row->to.kind) || may_be_labelled_later(scan, nearest))
        return false;
    if (is_near_miss(scan, selector, nearest))
        return true;
    /* A budget or a policy for pods that are switched off does no harm. */
    return !selector->row->is_harmless &&
           ((exists == TRUTH_NO && nearest.object) || has_own_name(scan, selector));
}

static void report(Scan *scan, const Reference *selector, Distance nearest)
{
    Lint *lint = scan->lint;
    const Pair *miss = nearest.object ? nearest.miss : selection_wanted(selector)->pairs;
    bool wants_pods = strcmp(selector->row->to.kind, "Pod") == 0;
    lint_focus(lint, selector->from);
    Span at = node_pair(selector->holder, str_from(selector->row->field))->key.span;
    /* A patch added the label that fails, so that is the line to edit. */
    if (nearest.object && miss->key.span.source && miss->key.span.source != at.source)
        at = miss->key.span;
    Diag *d = lint_report(lint, at, "%.*s selects no %s of the release, so %s",
                          STR_ARG(object_title(lint->arena, selector->from)),
                          wants_pods ? "pod" : "Service", selector->row->outcome);
    if (!nearest.object) {
        diag_help(d, "create it under the same condition as what it selects");
        return;
    }
    Str title = object_title(lint->arena, nearest.object), key = node_text(&miss->key);
    diag_label(d, object_span(nearest.object), "the nearest");
    if (nearest.is_on_workload)
        diag_help(d, "the label `%.*s` is on %.*s itself; put it on the pod template too",
                  STR_ARG(key), STR_ARG(title));
    else
        diag_help(d, "it asks for `%.*s` to be %.*s, which does not hold for %.*s", STR_ARG(key),
                  STR_ARG(lint_quote(lint, &miss->value)), STR_ARG(title));
}

static void visit(Lint *lint, const Release *release)
{
    if (release->incomplete)
        return;
    Scan scan = {lint, lint_joints(lint)};
    VEC_EACH (selector, &scan.joints->references) {
        if (!reference_selects(selector) || selector->from->live ||
            joints_is_patched(scan.joints, selector->from))
            continue;
        Selection selection = selection_of(lint->arena, scan.joints, selector);
        if (!selection.is_empty || selection.elsewhere || scan.searches++ >= SEARCH_LIMIT)
            continue;
        Distance nearest = find_nearest(&scan, selector);
        if (is_fault(&scan, selector, nearest))
            report(&scan, selector, nearest);
    }
    if (scan.searches > SEARCH_LIMIT)
        lint_unchecked(lint, S("some selectors that match nothing in the release"),
                       "only the first %d are looked into", SEARCH_LIMIT);
}

const Check check_dangling_selector = {
    .id = "dangling-selector",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "a Service, budget, policy or monitor selects nothing of the release",
    .why = "The API server accepts it, and it has no effect. A selector may be meant for pods that "
           "something else makes. So this is reported only if the release nearly has them, if the "
           "chart made the selector from the release's name, or if the cluster has none either.",
    .bad =
        "# the Service\nselector: {app: web, tier: front}\n# the pod template\nlabels: {app: web}",
    .good = "# the Service\nselector: {app: web}\n# the pod template\nlabels: {app: web}",
    .on_release = visit,
};
