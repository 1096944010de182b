/* Chooses an object's schema, and words the faults that both kinds of schema can show. */
#include "lint/schema/walk.h"
#include "lint/install/steps.h"

#include "base/core/buf.h"
#include "base/core/effort.h"
#include "base/core/guard.h"
#include "base/core/suggest.h"
#include "cluster/facts/facts.h"
#include "invocation/surroundings.h"
#include "kube/crd.h"
#include "lint/schema/kind_schema.h"
#include "lint/schema/outside.h"

enum { SHORT_SEARCH_STEPS = 256 };

void walk_count_steps(Walk *w, size_t steps)
{
    w->steps += steps;
    if (steps > SHORT_SEARCH_STEPS)
        effort_spend(2 * steps, "checking objects against their schemas");
    if (w->steps > WALK_STEP_LIMIT)
        guard_fail("checking an object against its schema takes more than %d steps",
                   WALK_STEP_LIMIT);
}

static void add_path(Buf *out, const Frame *at, const Frame *top)
{
    if (!at->parent)
        return;
    if (at != top || !at->pair)
        add_path(out, at->parent, at == top ? at->parent : top);
    if (at->pair && out->len)
        buf_add_char(out, '.');
    buf_add(out, at->pair ? str_excerpt(out->arena, node_text(&at->pair->key), 60) : S("[]"));
}

Str frame_path(Arena *a, const Frame *at, const Frame *top)
{
    Buf out = {.arena = a};
    add_path(&out, at, top);
    return buf_str(&out);
}

Str walk_name(Walk *w, const Frame *at)
{
    Arena *a = w->lint->arena;
    if (!at->parent)
        return str_format(a, "the %.*s", STR_ARG(w->object->kind));
    if (!at->pair)
        return str_concat(a, S("an item of "), walk_name(w, at->parent));
    Str key = str_excerpt(a, node_text(&at->pair->key), 60);
    return str_format(a, "`%.*s`", STR_ARG(key));
}

static bool fails_quietly(Walk *w)
{
    w->failed = true;
    return w->on_trial;
}

static const char *type_help(SchemaType wanted, const Node *node)
{
    int64_t number;
    if (wanted == SCHEMA_LIST && node->style != STYLE_QUOTED &&
        str_starts(node_text(node), S("--")))
        return "start each item with `- `; in a template, `- {{-` trims that space away";
    if (wanted == SCHEMA_STRING && node_is_scalar(node))
        return "put the value in quotes (in a template: `| quote`)";
    if (wanted == SCHEMA_LIST && node_is_map(node))
        return "start each item with `- `";
    if ((wanted == SCHEMA_STRUCT || wanted == SCHEMA_MAP) && node_item(node, 0))
        return "write `key: value` lines, without `- `";
    if (node->style == STYLE_QUOTED &&
        (wanted == SCHEMA_BOOLEAN
             ? STR_IN(node_text(node), "true", "false")
             : wanted == SCHEMA_INTEGER && str_to_i64(node_text(node), &number)))
        return "remove the quotes";
    if (wanted == SCHEMA_STRING && node->style == STYLE_FLOW)
        return "text that starts with `{` or `[` needs quotes (in a template: `| quote`)";
    return NULL;
}

/* `value: {{ .Values.pin }}` loses the quotes of `pin: "1234"`. */
static bool lost_its_quotes(Arena *a, const Node *node)
{
    Origin origin;
    if (!span_trace(node->span, a, &origin) || !origin.value.source)
        return false;
    Str written = span_text(origin.value);
    return str_starts(written, S("\"")) || str_starts(written, S("'"));
}

void walk_help_with_top_level(Walk *w, Diag *d, const Node *map)
{
    enum { MOST_KEYS = 64 }; /* Helm gives it seven; a wide map is not searched for each fault */
    bool is_top_level = w->lint->release->is_chart && node_count(map) <= MOST_KEYS &&
                        node_find(map, S("Capabilities")) && node_find(map, S("Release")) &&
                        node_find(map, S("Values"));
    if (!is_top_level)
        return;
    d->blame = BLAME_TEMPLATE;
    d->cause = S("the top level");
    diag_help(d, "this prints the chart's whole top level: name the value, or use `with`");
}

void walk_wrong_type(Walk *w, const Frame *at)
{
    if (at->pair ? misplaced_in_free_map(w, at, true) : misplaced_item(w, at))
        return;
    SchemaType wanted = schema_type(at->schema);
    Str name = walk_name(w, at);
    Diag *d = lint_report_as(w->lint, &check_wrong_type, field_span(at->node),
                             "%.*s must be %s, but is %s", STR_ARG(name), schema_type_name(wanted),
                             node_kind_name(at->node));
    if (wanted == SCHEMA_STRING && lost_its_quotes(w->lint->arena, at->node)) {
        d->blame = BLAME_TEMPLATE;
        diag_help(d, "pipe it to `quote`: the quotes in the values file are not printed");
    } else if (type_help(wanted, at->node)) {
        diag_help(d, "%s", type_help(wanted, at->node));
    } else {
        diag_help(d, "write %s here", schema_type_name(wanted));
    }
    walk_help_with_top_level(w, d, at->node);
    if (at->parent)
        walk_help_with_top_level(w, d, at->parent->node);
}

void walk_missing(Walk *w, const Frame *map, Str name)
{
    if (w->object->partial || w->decode_only || fails_quietly(w))
        return;
    Str parent = walk_name(w, map);
    const Node *value = node_find(map->node, name);
    if (value) {
        as_absence(with_help(
            lint_report_as(w->lint, &check_missing_field, value->span,
                           "`%.*s` is empty, but %.*s requires it", STR_ARG(name), STR_ARG(parent)),
            w->lint->release->is_chart
                ? "give it a value, or ask the chart's user for one with `required`"
                : "give it a value"));
        return;
    }
    Span at = !map->parent ? object_span(w->object)
              : map->pair  ? map->pair->key.span
                           : field_span(map->node);
    as_absence(with_help(lint_report_as(w->lint, &check_missing_field, at,
                                        "%.*s lacks the required field `%.*s`", STR_ARG(parent),
                                        STR_ARG(name)),
                         "add it"));
}

Diag *walk_bad_value(Walk *w, const Frame *at, const Check *check, const char *format, ...)
{
    if (fails_quietly(w))
        return NULL;
    va_list args;
    va_start(args, format);
    Str fault = str_vformat(w->lint->arena, format, args);
    va_end(args);

    Str name = walk_name(w, at), value = lint_quote(w->lint, at->node);
    if (node_is_map(at->node) || node_is_list(at->node))
        return with_help(lint_report_as(w->lint, check,
                                        at->pair ? at->pair->key.span : field_span(at->node),
                                        "%.*s %.*s", STR_ARG(name), STR_ARG(fault)),
                         "change it to meet that rule");
    return with_help(lint_report_as(w->lint, check, at->node->span,
                                    "%.*s is not valid for %.*s: it %.*s", STR_ARG(value),
                                    STR_ARG(name), STR_ARG(fault)),
                     "write a value that meets that rule");
}

void walk_bad_choice(Walk *w, const Frame *at, bool proven)
{
    if (fails_quietly(w))
        return;
    Buf choices = {.arena = w->lint->arena};
    Suggestion nearest = {.wanted = node_text(at->node)};
    size_t count = schema_choice_count(at->schema);
    for (size_t i = 0; i < count; i++) {
        Str choice = schema_choice_at(at->schema, i);
        suggest_offer(&nearest, choice);
        if (choice.len && i < WALK_CHOICES_SHOWN)
            buf_printf(&choices, "%s`%.*s`",
                       !choices.len     ? ""
                       : i + 1 == count ? " or "
                                        : ", ",
                       STR_ARG(choice));
    }
    Diag *d = walk_bad_value(w, at, &check_invalid_enum, "must be %s%s", buf_cstr(&choices),
                             count > WALK_CHOICES_SHOWN ? ", ..." : "");
    d->is_near_miss = nearest.best.len > 0;
    if (nearest.best.len)
        diag_help(d,
                  str_eq(nearest.best, nearest.wanted) ? "write it as \"%.*s\""
                                                       : "did you mean `%.*s`?",
                  STR_ARG(nearest.best));
    if (!proven && !str_eq_nocase(nearest.best, nearest.wanted))
        d->severity = SEVERITY_WARNING;
}

Schema walk_cluster_schema(const Lint *lint, const Object *object)
{
    if (lint->release->kube_minor != lint->context->kube_minor)
        return (Schema){0};
    return schema_from_definitions(lint->context->facts->schemas, object->group, object->version,
                                   object->kind);
}

/* A folder may hold several releases of one CRD, and then only the one beside the object is
 * known to apply to it. One that does not serve the object's version never does. */
static const Object *release_crd(const Release *release, const Object *object)
{
    const Object *found = NULL;
    bool ambiguous = false;
    size_t index = 0;
    for (const Object *crd;
         (crd = crd_next(&release->crds, object->group, object->kind, &index));) {
        if (!release->loose_files || crd->document.source == object->document.source)
            return crd;
        if (!crd->partial && crd_serves_version(crd, object->version)) {
            ambiguous |= found && !node_equal(crd_schema(found, object->version).json,
                                              crd_schema(crd, object->version).json);
            found = crd;
        }
    }
    return ambiguous ? NULL : found;
}

/* An old tutorial may keep a CRD that the target can no longer install. If the repository has a
 * different copy, that may be the one in use. */
static bool is_superseded(const Lint *lint, const Object *crd, const Object *object)
{
    KubeApi api;
    Repository *repository = lint->context->repository;
    if (!lint->release->loose_files || crd->document.source == object->document.source)
        return false;
    return repository && object_api(crd, &api) && api.removed <= lint->release->kube_minor &&
           repository->crd_file(repository, object->group, object->kind).len &&
           !outside_crd(lint, object);
}

const Object *walk_find_crd(const Lint *lint, const Object *object)
{
    const Object *shipped = release_crd(lint->release, object);
    if (shipped && is_superseded(lint, shipped, object))
        shipped = NULL;
    const Object *present = crd_find(&lint->context->crds, object->group, object->kind);
    if (!present)
        present = facts_find_crd(lint->context->facts, object->group, object->kind);
    if (!present && !shipped)
        return outside_crd(lint, object);
    bool kept = shipped && install_keeps_present_crd(lint, shipped) &&
                schema_is_known(crd_schema(present, object->version));
    return shipped && !kept ? shipped : present;
}

static void walk_custom_resource(Walk *w, const Object *crd)
{
    const Object *object = w->object;
    const Node *spec = node_get(crd->root, "spec"), *keep = node_get(spec, "preserveUnknownFields");
    Frame root = {.node = object->root, .schema = crd_schema(crd, object->version)};
    walk_custom(w, &root,
                str_is(crd->version, "v1beta1") ? !field_is_false(keep) : node_is_true(keep),
                crd_drops_status(crd, object->version));
}

/* Whatever the kind, its metadata is Kubernetes' own. */
static void walk_metadata(Walk *w)
{
    Frame root = {.node = w->object->root};
    const Pair *metadata = node_pair(root.node, S("metadata"));
    if (metadata) {
        Frame frame = frame_of_pair(&root, metadata, schema_of_metadata());
        walk_builtin(w, &frame);
    }
    NODE_EACH_PAIR (pair, root.node)
        misplaced_at_top(w, &root, pair);
}

/* Without the CRD nothing is proven, but a key under the wrong parent is still worth a word. */
static void walk_outline(Walk *w, Schema outline)
{
    const Diags *diags = w->lint->diags;
    const Pair *metadata = node_pair(w->object->root, S("metadata"));
    w->outlined = true;
    walk_custom(w, &(Frame){.node = w->object->root, .schema = outline}, false, true);
    for (size_t i = w->first_diag; i < diags->list.len; i++) {
        Diag *d = diags->list.items[i];
        if (metadata && d->at.start >= metadata->key.span.start &&
            d->at.start < metadata->value.span.end)
            continue;
        d->severity = MIN(d->severity, SEVERITY_WARNING);
        diag_note(d, "judged by preflight's outline of a %.*s; pass its CRD with --crds for proof",
                  STR_ARG(w->object->kind));
    }
}

/* A review is never stored, and the server makes up the name of a LimitRange. */
static void require_name(Walk *w)
{
    Frame root = {.node = w->object->root};
    const Pair *pair = node_pair(root.node, S("metadata"));
    if (w->object->name.len || node_text_at(root.node, "metadata.generateName").len ||
        str_ends(w->object->kind, S("Review")) || object_is(w->object, "", "LimitRange"))
        return;
    if (!pair || node_is_null(&pair->value)) {
        walk_missing(w, &root, S("metadata"));
    } else if (node_is_map(&pair->value) && !node_count(node_get(&pair->value, "name"))) {
        Frame metadata = frame_of_pair(&root, pair, (Schema){0});
        walk_missing(w, &metadata, S("name"));
    }
}

/* False for what may be no object of a cluster, but some program's configuration. */
static bool walk_by_kind(Walk *w)
{
    const Object *object = w->object;
    KindSchema kind = kind_schema(w->lint, object);
    Frame root = {.node = object->root, .schema = kind.schema};
    if (kind.source == KIND_BUILT_IN) {
        w->uncertain = w->lint->release->kube_minor > KUBE_NEWEST_LISTED_MINOR || object->live;
        w->uncertain &= !schema_is_known(walk_cluster_schema(w->lint, object));
        walk_builtin(w, &root);
    } else if (kind.source == KIND_FROM_CRD) {
        walk_custom_resource(w, kind.crd);
    } else if (kind.source == KIND_FROM_CLUSTER) {
        w->decode_only = true;
        walk_custom(w, &root, false, false);
    } else if (kind.source == KIND_FROM_FOLDER) {
        walk_custom(w, &root, false, true);
    } else if (kind.source == KIND_FROM_OUTLINE) {
        walk_outline(w, kind.schema);
    } else if (object->api_version.len && object->kind.len && w->lint->release->is_chart) {
        walk_metadata(w);
    } else {
        return false;
    }
    return true;
}

void walk_object(Lint *lint, const Object *object)
{
    if (object->live && lint->context->options->cluster.installed)
        return;
    Walk w = {.lint = lint, .object = object, .first_diag = lint->diags->list.len};
    if (walk_by_kind(&w))
        require_name(&w);
    if (w.derailed_at)
        lint->diags->list.len = MIN(lint->diags->list.len, w.derailed_at);
}

bool walk_accepts(Lint *lint, Schema schema, const Node *node)
{
    /* The node stands as an item of an object of no kind, in which nothing is required. */
    Object object = {.root = node, .partial = true};
    Frame root = {.node = node}, part = {.parent = &root, .node = node, .schema = schema};
    Walk w = {lint, &object, .searches = WALK_SEARCH_LIMIT, .first_diag = lint->diags->list.len};
    if (schema.json)
        walk_custom(&w, &part, false, false);
    else
        walk_builtin(&w, &part);
    return lint->diags->list.len == w.first_diag;
}
