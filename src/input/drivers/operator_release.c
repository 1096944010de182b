/* What the data wrote is made up, so each such piece is turned back into its action, which the
 * rules know for a placeholder: `plugin:{{ .Version }}`, not `plugin:1.0`. */
#include "input/drivers/operator_release.h"

#include "base/core/buf.h"
#include "lint/engine.h"
#include "search/branches/judge/probe.h"
#include "template/engine/source_map.h"

/* A longer scalar is a script or a file, and no name, path or label. */
enum { LONGEST_TRACED = 300 };

static bool is_from_data(Arena *a, Span at, Origin *origin)
{
    return span_trace(at, a, origin) && !origin->literal;
}

static Str action_text(Arena *a, Span action)
{
    Str text = span_text(action);
    return str_contains(text, S("{{")) ? text : str_format(a, "{{ %.*s }}", STR_ARG(text));
}

static Node as_written(Arena *a, Node scalar)
{
    Span at = scalar.span;
    Buf text = {.arena = a};
    Span last_action = {0};
    if (at.end - at.start > LONGEST_TRACED || scalar.style == STYLE_BLOCK_SCALAR)
        return scalar;
    if (scalar.style == STYLE_QUOTED)
        at = span_of(at.source, at.start + 1, at.end - 1);
    while (at.start < at.end) {
        Origin origin = {0};
        size_t length = 1;
        if (!is_from_data(a, at, &origin)) {
            length = MAX(length, origin.template.end - origin.template.start);
            buf_add(&text, str_slice(span_text(at), 0, length));
        } else if (!last_action.source || origin.template.start != last_action.start) {
            last_action = origin.template;
            buf_add(&text, action_text(a, last_action));
        }
        at.start += (uint32_t)length;
    }
    if (!last_action.source)
        return scalar;
    Str written = buf_str(&text);
    return (Node){scalar.span, .text = written.ptr, .len = (uint32_t)written.len,
                  .kind = NODE_STRING, .style = scalar.style};
}

static Node without_data(Arena *a, Node node)
{
    if (node_is_scalar(&node))
        return as_written(a, node);
    if (node_is_list(&node)) {
        Node *items = NEW_ARRAY(a, Node, node.len);
        for (size_t i = 0; i < node.len; i++)
            items[i] = without_data(a, node.items[i]);
        node.items = items;
    } else if (node_is_map(&node)) {
        Pair *pairs = NEW_ARRAY(a, Pair, node.len);
        for (size_t i = 0; i < node.len; i++)
            pairs[i] =
                (Pair){as_written(a, node.pairs[i].key), without_data(a, node.pairs[i].value)};
        node.pairs = pairs;
        node.lacks = 0;
    }
    return node;
}

/* The search has reported whatever does not render or parse. */
static void add_render(Arena *a, const Subject *subject, Value data, Objects *objects)
{
    static const Tracer lineage_only;
    const Template *template = subject->pages.items[0].template;
    RenderOptions options = {.tracer = (Tracer *)&lineage_only,
                             .max_steps = PROBE_STEP_LIMIT,
                             .deterministic = true,
                             .helm_version = 3,
                             .unknown_function = subject->unknown_function};
    Output output = {0};
    TemplateError failure;
    const Lineage *top = lineage_key(a, NULL, (Str){0}, (Span){0}, (Span){0});
    /* The render's lineage points into the data, down to its strings, and outlives the search. */
    Scenario kept = scenario_copy(a, (Scenario){&(Choice){.value = data}, 1});
    data = scenario_adopt(a, kept.items[0].value, top, (Span){0});
    if (!template_render(a, subject->set, template, data, &options, &output, &failure))
        return;
    Source *rendered = source_map_new(a, template->file->source->path, &output);
    for (Span rest = source_span(rendered), text; yaml_next_document(&rest, &text);) {
        YamlDocument document;
        YamlError error;
        if (!yaml_load_first(a, text, &document, &error))
            continue;
        /* A CRD is long, and only its names matter here. */
        bool is_crd = str_is(node_text_at(document.root, "kind"), "CustomResourceDefinition");
        Node root = is_crd ? *document.root : without_data(a, *document.root);
        document.root = arena_copy(a, &root, sizeof root);
        objects_from_document(a, &document, objects);
    }
}

void operator_release_add(OperatorRelease *release, const Subject *subject, Value fullest)
{
    add_render(release->arena, subject, subject->values, &release->least);
    add_render(release->arena, subject, fullest, &release->fullest);
}

static Diags check_objects(Arena *a, const Context *context, const Objects *objects, Report *report)
{
    Diags diags = {.arena = a};
    Release *release = NEW(a, Release);
    *release = release_new(context);
    /* The operator makes other objects in code. */
    release->incomplete = release->loose_files = true;
    VEC_EACH (object, objects)
        release_add(a, release, *object);
    lint_environment(lint_new(context, release, &diags), report);
    return diags;
}

/* A fault is the same in two renders if it has one rule, and one place in the template. */
static Str identity(Arena *a, const Diag *d, const Origin *origin)
{
    Str path = origin->template.source ? origin->template.source->path : S("");
    return str_format(a, "%s %u %.*s %.*s", d->rule, origin->template.start, STR_ARG(path),
                      STR_ARG(d->message));
}

static bool holds_data(Arena *a, Span at)
{
    Node text = {at, .kind = NODE_STRING};
    return as_written(a, text).len > 0;
}

void operator_release_check(const OperatorRelease *release, const Context *context, Report *report)
{
    Arena *a = release->arena;
    Diags least = check_objects(a, context, &release->least, NULL);
    Diags fullest = check_objects(a, context, &release->fullest, report);
    Map always = {0};
    VEC_EACH (d, &least.list) {
        Origin origin = {0};
        span_trace((*d)->at, a, &origin);
        map_add(a, &always, identity(a, *d, &origin));
    }
    size_t kept = 0;
    VEC_EACH (each, &fullest.list) {
        Diag *d = *each;
        Origin origin = {0};
        span_trace(d->at, a, &origin);
        if (holds_data(a, d->at))
            continue;
        /* We do not know that the operator ever gives such data. */
        if (!map_has(&always, identity(a, d, &origin)))
            d->severity = MIN(d->severity, SEVERITY_WARNING);
        d->blame = BLAME_TEMPLATE;
        fullest.list.items[kept++] = d;
    }
    fullest.list.len = kept;
    report_add_diags(report, &fullest);
}
