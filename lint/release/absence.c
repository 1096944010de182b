/* Tries the reasons for a fault from the strongest to the weakest. */
#include "lint/release/absence.h"

#include "base/core/suggest.h"
#include "cluster/access/builtin.h"
#include "lint/release/makers.h"
#include "lint/release/strays.h"

enum {
    COMPARISON_LIMIT = 200000, /* of two names, in one release; then near misses are not sought */
    NAMESAKE_LIMIT = 8,        /* more objects of one name are a pattern, and no slip */
    SHORTEST_MISSPELT_WORD = 3,
};

typedef struct {
    Lint *lint;
    Joints *joints;
    size_t comparisons;
    Map seen; /* what each object was already found to name */
} Scan;

bool reference_is_built_in(const Reference *reference, Str namespace)
{
    Str kind = str_from(reference->row->to.kind), name = node_text(reference_name(reference));
    if (builtin_role_exists(kind, name))
        return namespaces_meet(namespace, S("kube-system"));
    if (str_is(kind, "PriorityClass"))
        return STR_IN(name, "system-node-critical", "system-cluster-critical");
    return (str_is(kind, "ServiceAccount") && str_is(name, "default")) ||
           (str_is(kind, "ConfigMap") && str_is(name, "kube-root-ca.crt"));
}

/* The word of `name` around `offset`. */
static Str word_at(Str name, size_t offset)
{
    size_t start = offset, end = offset;
    while (start > 0 && char_is_alnum(name.ptr[start - 1]))
        start--;
    while (end < name.len && char_is_alnum(name.ptr[end]))
        end++;
    return str_slice(name, start, end);
}

static bool has_digit_at(Str name, size_t offset)
{
    return str_leading_digits(str_drop(name, offset)) > 0;
}

bool names_are_near(Str one, Str other)
{
    size_t shorter = MIN(one.len, other.len), same = 0;
    if (MAX(one.len, other.len) - shorter > 1)
        return false;
    while (same < shorter && one.ptr[same] == other.ptr[same])
        same++;
    if (has_digit_at(one, same) || has_digit_at(other, same))
        return false;
    size_t word = MIN(word_at(one, same).len, word_at(other, same).len);
    return word >= SHORTEST_MISSPELT_WORD && edit_distance(one, other) == 1;
}

/* `rel-agent` and `agent`. */
static bool adds_a_prefix(Str longer, Str shorter)
{
    return longer.len > shorter.len && str_ends(longer, shorter) &&
           longer.ptr[longer.len - shorter.len - 1] == '-';
}

/* `{{ .Release.Namespace }}-agent` and `{{ .Release.Name }}-agent`. */
static bool has_namespace_for_release(const Joints *joints, Str one, Str other)
{
    return joints->release->is_chart && str_take_prefix(&one, joints->home) &&
           str_take_prefix(&other, joints->release->name) && str_starts(one, S("-")) &&
           str_eq(one, other);
}

/* `shop` for the Issuer `shop-issuer`, in one template. */
static bool leaves_out_a_suffix(const Joints *joints, const Reference *reference,
                                const Object *other)
{
    Str rest = other->name;
    return joints->release->is_chart &&
           other->document.source == reference->from->document.source &&
           str_take_prefix(&rest, node_text(reference->value)) && str_starts(rest, S("-"));
}

static const Object *find_elsewhere(Scan *scan, const Reference *reference)
{
    Joints *joints = scan->joints;
    const Object *from = reference->from;
    Objects namesakes =
        joints_find(joints, reference->row->to.kind, S(""), node_text(reference->value));
    for (size_t i = 0; i < namesakes.len && namesakes.len <= NAMESAKE_LIMIT; i++) {
        const Object *other = namesakes.items[i];
        /* Plain files may hold several products, which each need a `config` of their own. */
        bool is_same_product =
            joints->release->is_chart ||
            (reference->row->has_namespace && other->document.source == from->document.source);
        if (!other->partial && (is_same_product || !joints_is_used(joints, other, from)))
            return other;
    }
    return NULL;
}

static bool is_near_miss(Scan *scan, const Reference *reference, const Object *other)
{
    Joints *joints = scan->joints;
    Str name = node_text(reference->value);
    bool has_other_prefix = joints->release->is_chart && adds_a_prefix(other->name, name);
    bool is_mixed_up = leaves_out_a_suffix(joints, reference, other) ||
                       has_namespace_for_release(joints, name, other->name) ||
                       has_namespace_for_release(joints, other->name, name);
    if (!has_other_prefix && !is_mixed_up && !names_are_near(name, other->name))
        return false;
    /* A reference that was never given the release's prefix may lack its namespace too. */
    bool may_be_anywhere = has_other_prefix && reference->row->has_namespace;
    if (!may_be_anywhere && !namespaces_meet(joints_namespace(joints, other),
                                             reference_namespace(reference, joints->home)))
        return false;
    if (joints_is_used(joints, other, reference->from))
        return false;
    return !(has_other_prefix || is_mixed_up) ||
           !joints_is_users_choice(joints, reference->from, reference->value);
}

static const Object *find_near_miss(Scan *scan, const Reference *reference)
{
    Objects all = joints_of_kind(scan->joints, reference->row->to.kind);
    scan->comparisons += all.len;
    for (size_t i = 0; i < all.len && scan->comparisons <= COMPARISON_LIMIT; i++)
        if (is_near_miss(scan, reference, all.items[i]))
            return all.items[i];
    return NULL;
}

/* A trial renders the same templates, so an object keeps its place among those of its kind. If one
 * has gone, the new name was that of an object which the user brings. */
static const Object *find_renamed(Joints *joints, const Reference *reference)
{
    Joints *before = joints_unmoved(joints);
    if (!before || !joints_targets(before, reference).len)
        return NULL;
    const char *kind = reference->row->to.kind;
    const Object *old = joints_targets(before, reference).items[0];
    Objects then = joints_of_kind(before, kind), now = joints_of_kind(joints, kind);
    if (then.len != now.len || joints_is_users_choice(joints, reference->from, reference->value))
        return NULL;
    for (size_t i = 0; i < then.len; i++)
        if (then.items[i] == old)
            return now.items[i];
    return NULL;
}

static bool judge(Scan *scan, const Reference *reference, Absence *out)
{
    Joints *joints = scan->joints;
    *out = (Absence){reference, ABSENCE_ELSEWHERE, find_elsewhere(scan, reference)};
    if (builtin_role_exists(str_from(reference->row->to.kind), node_text(reference->value)))
        return true;
    if (!out->meant)
        *out = (Absence){reference, ABSENCE_RENAMED, find_renamed(joints, reference)};
    if (!out->meant)
        *out = (Absence){reference, ABSENCE_NEAR_MISS, find_near_miss(scan, reference)};
    if (!out->meant && scan->comparisons <= COMPARISON_LIMIT)
        *out = (Absence){reference, ABSENCE_STRAY, stray_for(joints, reference)};
    if (!out->meant && !joints->release->is_chart)
        return false;
    Making making = making_of(scan->lint, reference);
    if (making.is_asked_for)
        return false;
    if (out->meant)
        return true;
    out->kind = ABSENCE_OWN_NAME;
    return !making.creator && !reference->row->is_harmless &&
           joints_is_own_name(joints, reference->from, reference->value);
}

static bool is_open(Scan *scan, const Reference *reference)
{
    Joints *joints = scan->joints;
    const ReferenceRow *row = reference->row;
    if (row->by != REFERS_BY_NAME || !row->outcome || reference->is_optional ||
        reference->from->live)
        return false;
    Str namespace = reference_namespace(reference, joints->home),
        name = node_text(reference->value);
    if (joints_targets(joints, reference).len || reference_is_built_in(reference, namespace))
        return false;
    /* On the given values, what the facts settle is missing-reference's to report. */
    Str asked = reference_namespace(reference, joints->release->namespace);
    Truth exists = TRUTH_UNKNOWN;
    if (asked.len || !reference_is_namespaced(reference))
        exists =
            facts_has(joints->facts, str_from(row->to.group), str_from(row->to.kind), asked, name);
    if (exists == TRUTH_YES || (exists == TRUTH_NO && !joints->release->unmoved))
        return false;
    Str key = str_format(joints->arena, "%p %s %.*s %.*s", (const void *)reference->from,
                         row->to.kind, STR_ARG(namespace), STR_ARG(name));
    return map_add(joints->arena, &scan->seen, key) && !joints_is_patched(joints, reference->from);
}

static void *build(Lint *lint, Arena *a)
{
    Absences *absences = NEW(a, Absences);
    if (lint->release->incomplete)
        return absences;
    Scan scan = {lint, lint_joints(lint)};
    Absence absence;
    VEC_EACH (reference, &scan.joints->references)
        if (is_open(&scan, reference) && judge(&scan, reference, &absence))
            VEC_PUSH(a, absences, absence);
    if (scan.comparisons > COMPARISON_LIMIT)
        lint_unchecked(lint,
                       S("whether each name that the release lacks is a slip for one that it has"),
                       "there are too many to compare; --facts would say which exist");
    return absences;
}

const Absences *lint_absences(Lint *lint)
{
    return lint_shared(lint, "absences", build);
}
