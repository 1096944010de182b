/* A requirement counts if it is in the nodeSelector, or if every affinity term has one like it. */
#include "lint/cluster/known_labels.h"

#include "base/core/suggest.h"
#include "base/os/path.h"
#include "kube/placeholder.h"

enum { TYPO_DISTANCE = 2 };

typedef bool (*Test)(Lint *lint, const Requirement *requirement);

static const Requirement *first_of(Lint *lint, const Requirements *all, Test test)
{
    VEC_EACH (requirement, all)
        if (requirement_wants_label(requirement) && test(lint, requirement))
            return requirement;
    return NULL;
}

static const Requirement *find_needed(Lint *lint, const Constraints *constraints, Test test)
{
    const Requirement *found = first_of(lint, &constraints->selector, test);
    if (found || !constraints->terms.len)
        return found;
    VEC_EACH (term, &constraints->terms)
        if (!first_of(lint, term, test))
            return NULL;
    return first_of(lint, &constraints->terms.items[0], test);
}

static Suggestion nearest_value(const KnownLabel *known, Str value)
{
    Suggestion nearest = {.wanted = value};
    VEC_EACH (each, &known->values)
        suggest_offer(&nearest, *each);
    return nearest;
}

/* Only a platform's label has a closed list: the kubelet takes it from Go, and puts it back if
 * someone changes it. */
static bool is_impossible(Lint *lint, const Requirement *requirement)
{
    const KnownLabel *known = survey_label(lint_survey(lint), requirement->key);
    if (!known || !known->platform || !known->values.len || requirement->op != REQUIRE_IN)
        return false;
    VEC_EACH (value, &requirement->values) {
        bool is_placeholder =
            placeholder_is_capitals(*value) && !nearest_value(known, *value).best.len;
        if (is_placeholder || strvec_has(&known->values, *value))
            return false;
    }
    return true;
}

bool known_labels_report_impossible(Lint *lint, const Workload *workload, const char *outcome)
{
    Arena *a = lint->arena;
    const Requirement *wanted = find_needed(lint, workload->constraints, is_impossible);
    if (!wanted)
        return false;
    const KnownLabel *known = survey_label(lint_survey(lint), wanted->key);
    Diag *d = lint_report(lint, wanted->at, "%.*s %s: no node has `%.*s`",
                          STR_ARG(object_title(a, workload->object)), outcome,
                          STR_ARG(requirement_text(a, wanted)));
    diag_note(d, "`%.*s` is set by %.*s, to one of: %.*s", STR_ARG(wanted->key),
              STR_ARG(known->set_by), STR_ARG(strvec_list(a, &known->values)));
    Str meant = nearest_value(known, wanted->values.items[0]).best;
    if (meant.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(meant));
    else
        diag_help(d, "select one of those values");
    return true;
}

/* kubernetes.io/archs; or node.kubernetes.io/os, with the right name in a neighbouring domain. */
static bool is_slip_for(Str key, Str known)
{
    bool is_neighbour =
        str_ends(path_dir(key), S("kubernetes.io")) || str_is(path_dir(key), "k8s.io");
    if (is_neighbour && str_eq(path_base(key), path_base(known)))
        return true;
    /* Two edits turn `os` into any other short name. */
    bool is_same_name = str_eq_nocase(path_base(key), path_base(known));
    size_t allowed = is_same_name || path_base(known).len > 4 ? TYPO_DISTANCE : 1;
    return edit_distance(key, known) <= allowed;
}

static Str meant_key(Lint *lint, Str key)
{
    const KnownLabel *own = survey_label(lint_survey(lint), key);
    if (own && (own->well_known || strvec_has(&own->keys, key)))
        return (Str){0};
    PackList packs = packs_with(lint->arena, lint->context->packs, "labels");
    VEC_EACH (pack, &packs)
        VEC_EACH (label, &(*pack)->labels)
            VEC_EACH (known, &label->keys) {
                bool is_current = label->well_known && !label->replaced_by.len;
                if (is_current && !str_has_char(*known, '*') && is_slip_for(key, *known))
                    return *known;
            }
    return (Str){0};
}

static bool is_near_key(Lint *lint, const Requirement *requirement)
{
    return meant_key(lint, requirement->key).len > 0;
}

bool known_labels_report_near_key(Lint *lint, const Workload *workload, const char *outcome)
{
    const Requirement *wanted = find_needed(lint, workload->constraints, is_near_key);
    if (!wanted)
        return false;
    Diag *d = lint_report(lint, wanted->at, "%.*s %s unless someone sets `%.*s` on a node",
                          STR_ARG(object_title(lint->arena, workload->object)), outcome,
                          STR_ARG(wanted->key));
    d->severity = SEVERITY_WARNING;
    diag_help(d, "did you mean `%.*s`?", STR_ARG(meant_key(lint, wanted->key)));
    return true;
}
