/* A patch's `target`: patterns for the parts of an identity, and selectors as kubectl's -l takes.
 */
#include "kube/kustomize/builder.h"
#include "syntax/regex/regex.h"

/* Up to the next comma that is outside brackets: `tier in (web, db)`. */
static Str next_requirement(Str *rest)
{
    size_t end = 0;
    for (bool in_set = false; end < rest->len && (in_set || rest->ptr[end] != ','); end++)
        in_set = rest->ptr[end] == '(' || (in_set && rest->ptr[end] != ')');
    Str requirement = str_trim(str_slice(*rest, 0, end));
    *rest = str_drop(*rest, end + 1);
    return requirement;
}

static bool set_has(Str set, Str value)
{
    for (Str member; str_next(&set, ',', &member);)
        if (str_eq(str_trim(member), value))
            return true;
    return false;
}

static bool compare_numbers(char operator, Str actual, Str bound, bool *holds)
{
    int64_t left, right;
    if (!str_to_i64(bound, &right))
        return false;
    *holds = str_to_i64(actual, &left) && (operator== '<' ? left < right : left> right);
    return true;
}

/* False if it is not well formed. */
static bool test_requirement(Str text, const Node *labels, bool *holds)
{
    bool is_negated = str_take_prefix(&text, S("!"));
    text = str_trim(text);
    size_t end = 0;
    while (end < text.len && str_is_alnum_or(str_slice(text, end, end + 1), "-_./"))
        end++;
    const Node *label = node_find(labels, str_slice(text, 0, end));
    Str rest = str_trim(str_drop(text, end)), value = node_text(label);
    if (!end || !rest.len || is_negated) {
        *holds = (label != NULL) != is_negated;
        return end && !rest.len;
    }
    if (STR_IN(str_slice(rest, 0, 1), "<", ">"))
        return compare_numbers(rest.ptr[0], value, str_trim(str_drop(rest, 1)), holds);
    is_negated = str_take_prefix(&rest, S("!")) || str_take_prefix(&rest, S("not"));
    if (str_take_prefix(&rest, S("in"))) {
        rest = str_trim(rest);
        *holds = (label && set_has(str_slice(rest, 1, rest.len - 1), value)) != is_negated;
        return str_starts(rest, S("(")) && str_ends(rest, S(")"));
    }
    Str wanted = str_trim(str_drop(rest, str_starts(rest, S("==")) ? 2 : 1));
    *holds = (label && str_eq(value, wanted)) != is_negated;
    return str_starts(rest, S("=")) && str_is_alnum_or(wanted, "-_.");
}

static bool test_selector(Layer *l, const Node *selector, const Node *labels, bool *matches)
{
    tree_spend(node_text(selector).len * (1 + node_count(labels)));
    for (Str rest = str_trim(node_text(selector)); rest.len;) {
        bool holds;
        if (!test_requirement(next_requirement(&rest), labels, &holds))
            return refuse(l, selector->span, "this is no selector; write it as for `kubectl -l`");
        *matches &= holds;
    }
    return true;
}

bool select_by_metadata(Layer *l, const Node *selector, const Resource *resource, bool *matches)
{
    const Node *metadata = node_get(&resource->root, "metadata");
    *matches = true;
    return test_selector(l, node_get(selector, "labelSelector"), node_get(metadata, "labels"),
                         matches) &&
           test_selector(l, node_get(selector, "annotationSelector"),
                         node_get(metadata, "annotations"), matches);
}

typedef struct {
    Str text;
    const Regex *regex; /* NULL if the text has no special character */
} Pattern;

static bool read_pattern(Layer *l, const Node *target, const char *key, Pattern *out)
{
    const Node *node = node_get(target, key);
    Str error;
    *out = (Pattern){node_text(node)};
    if (str_is_alnum_or(out->text, "-:_"))
        return true;
    out->regex =
        regex_compile(l->arena, str_format(l->arena, "^(?:%.*s)$", STR_ARG(out->text)), &error);
    return out->regex ||
           refuse(l, node->span, "`%s` is a regular expression here: %.*s", key, STR_ARG(error));
}

bool select_matches(const Regex *regex, Str text)
{
    size_t steps = 1;
    RegexResult result = regex_match_counting(regex, text, &steps);
    tree_spend(steps);
    if (result == REGEX_OVER_LIMIT)
        guard_fail("a pattern in its build takes more than %d steps", REGEX_STEP_LIMIT);
    return result == REGEX_MATCH;
}

static bool fits(const Pattern *pattern, Str text)
{
    if (pattern->regex)
        return select_matches(pattern->regex, text);
    return !pattern->text.len || str_eq(pattern->text, text);
}

bool select_targets(Layer *l, const Node *target, Resources *out)
{
    Pattern group, version, kind, name, namespace;
    if (!read_pattern(l, target, "group", &group) ||
        !read_pattern(l, target, "version", &version) || !read_pattern(l, target, "kind", &kind) ||
        !read_pattern(l, target, "name", &name) ||
        !read_pattern(l, target, "namespace", &namespace))
        return false;
    tree_spend(l->pile->resources.len);
    VEC_EACH (r, &l->pile->resources) {
        const ResourceId *now = &(*r)->id, *first = resource_first_id(*r);
        if (!fits(&kind, now->kind) || !fits(&group, now->group) || !fits(&version, now->version))
            continue;
        bool has_name = fits(&name, first->name) || fits(&name, now->name);
        bool is_there =
            fits(&namespace, id_namespace(first)) || fits(&namespace, id_namespace(now));
        bool matches = has_name && is_there;
        if (matches && !select_by_metadata(l, target, *r, &matches))
            return false;
        if (matches)
            VEC_PUSH(l->arena, out, *r);
    }
    return true;
}

/* A component serves many builds, and need not find its target in each. */
void select_note_unmatched(Layer *l, const Node *selector, const char *what)
{
    if (l->pile->is_incomplete || l->is_component)
        return;
    const Node *name = node_get(selector, "name");
    Span first = node_count(selector) ? selector->pairs[0].value.span : selector->span;
    fault_add(l, KUSTOMIZE_UNMATCHED, name ? name->span : first,
              "this selects no object, so the %s changes nothing", what)
        ->help = S("mend the selector, or remove the entry");
}
