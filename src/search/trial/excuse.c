/* Each excuse leaves the finding in the report, with a note that says why it is no error. */
#include "search/trial/excuse.h"

#include "base/core/effort.h"
#include "helm/chart/lookup.h"
#include "helm/chart/manifest.h"
#include "kube/placeholder.h"
#include "lint/install/steps.h"

static bool lies_in(Span inner, Span outer)
{
    return inner.source == outer.source && outer.start <= inner.start && inner.start < outer.end;
}

/* Helm reads the kind, the name and the annotations of every hook, also of one that it skips. */
static bool is_left_out(const Lint *lint, const Object *object)
{
    HelmError error;
    return install_sends(lint, object).step == STEP_NEVER &&
           manifest_head_is_valid(lint->arena, object->root, &error);
}

static bool is_overwritten_label(const Lint *lint, const Object *object, Span at)
{
    const Node *labels = node_at(object->root, "metadata.labels");
    const Node *manager = node_get(labels, "app.kubernetes.io/managed-by");
    return node_is_string(manager) && lies_in(at, manager->span) &&
           install_sends(lint, object).step == STEP_APPLY &&
           !lint->context->options->install.is_template_only;
}

static void excuse(const Lint *lint, Diag *d, const Object *object)
{
    /* To a chart's author, a broken test or delete hook is as much a fault as any other. */
    bool is_about_this_install = lint->context->options->mode == MODE_CHECK;
    if (is_overwritten_label(lint, object, d->at))
        diag_note(d, "Helm replaces this label with `Helm` before it sends the object");
    else if (is_about_this_install && is_left_out(lint, object))
        diag_note(d, "this does not stop the %s: %s",
                  lint->release->is_upgrade ? "upgrade" : "install",
                  install_why_absent(lint, object, NOT_SENT));
    else
        return;
    d->severity = SEVERITY_WARNING;
}

void excuse_unsent(const Lint *lint, size_t first)
{
    if (first == lint->diags->list.len)
        return;
    Map by_file = {0};
    VEC_EACH (object, &lint->release->objects)
        objects_file_under(lint->arena, &by_file, (*object)->document.source->path, *object);
    for (size_t i = first; i < lint->diags->list.len; i++) {
        Diag *d = lint->diags->list.items[i];
        const Objects *objects = d->at.source ? map_get(&by_file, d->at.source->path) : NULL;
        if (d->severity != SEVERITY_ERROR || !objects)
            continue;
        /* The objects of a file are not in the order of its text. */
        effort_spend(objects->len / 64, "placing findings");
        VEC_EACH (object, objects)
            if (lies_in(d->at, (*object)->document))
                excuse(lint, d, *object);
    }
}

static bool is_a_lack(const Diag *d)
{
    Finds finds = check_of(d->rule)->finds;
    return d->is_absence || finds == FINDS_MISSING_FIELD || finds == FINDS_MISSING_VOLUME ||
           finds == FINDS_BROKEN_REFERENCE;
}

/* Lineage does not show an arm that was skipped, so `$name` or a helper may be empty for want of
 * one: `{{ with lookup ... }}{{ $name = .data.name }}{{ end }}`. */
static bool may_lack_an_arm(const Segment *segment)
{
    Value value = segment->value;
    bool is_quoted_blank = value.kind == VALUE_STRING && str_is(value_str(value), "\"\"");
    return segment->statement->kind == STATEMENT_PRINT && (!value_truth(value) || is_quoted_blank);
}

/* `{{ $port }}`, in a file that has `$port = ...` too. */
static bool prints_reassigned_variable(const Statement *s)
{
    if (s->kind != STATEMENT_PRINT || !s->expr || s->expr->kind != EXPR_VARIABLE)
        return false;
    Str name = span_text(s->expr->span), rest = s->span.source->text;
    effort_spend(rest.len / 64, "placing findings");
    for (size_t at; (at = str_find(rest, name)) != STR_NONE;) {
        rest = str_drop(rest, at + name.len);
        if (str_starts(str_trim_left(rest), S("=")))
            return true;
    }
    return false;
}

/* What the chart writes in place of what it did not find: an arm of an `if ... else` on the
 * result, or a variable that such an `if` may set. */
static bool is_fallback(const Segment *segment)
{
    for (const Trail *step = segment->trail; step; step = step->outer)
        if (step->kind == TRAIL_BRANCH && step->branch->as.branch.else_start &&
            lookup_feeds(step->value))
            return true;
    return prints_reassigned_variable(segment->statement);
}

static bool value_is_fallback(Span at, const Output *traced)
{
    const Segment *last = NULL;
    for (size_t i = 0; i < traced->segment_count && traced->segments[i].start <= at.start; i++)
        last = &traced->segments[i];
    return last && is_fallback(last);
}

static bool line_rests_on_lookup(Span line, const Output *traced, bool turns_on_lookup)
{
    effort_spend(traced->segment_count / 64, "placing findings");
    for (size_t i = 0; i < traced->segment_count; i++) {
        const Segment *segment = &traced->segments[i];
        if (segment->start < line.start || segment->start > line.end)
            continue;
        if (lookup_feeds(segment->value) || (turns_on_lookup && may_lack_an_arm(segment)))
            return true;
    }
    return false;
}

void excuse_guessed(Diag *d, const Output *traced, bool turns_on_lookup)
{
    Span line = source_line_at(d->at.source, d->at.start);
    bool is_wrong_type = check_of(d->rule)->finds == FINDS_WRONG_TYPE;
    bool may_be_replaced =
        turns_on_lookup && (is_a_lack(d) || (is_wrong_type && value_is_fallback(d->at, traced)));
    if (may_be_replaced || line_rests_on_lookup(line, traced, turns_on_lookup)) {
        d->severity = SEVERITY_NOTE;
        diag_note(d, "%s", LOOKUP_GUESS_NOTE);
    }
}

/* `"[name of your secret]"`, which is no list that somebody has put in quotes. */
static bool is_bracketed_prose(Str written)
{
    if (!STR_IN(str_slice(written, 0, 2), "\"[", "'[") || written.len < 4)
        return false;
    Str words = str_slice(written, 2, written.len - 2);
    return str_has_char(words, ' ') && str_is_alnum_or(words, " -_");
}

/* `"{{PASTE THE KEY}}"`, which is no template, and breaks YAML where it is printed bare. */
static bool is_braced_prose(Str written)
{
    if (!STR_IN(str_slice(written, 0, 3), "\"{{", "'{{") || written.len < 6)
        return false;
    return placeholder_is_capitals(str_slice(written, 3, written.len - 3));
}

bool excuse_is_placeholder(Arena *a, const Diag *d)
{
    Finds finds = check_of(d->rule)->finds;
    Origin origin;
    bool is_about_a_value = finds == FINDS_BAD_VALUE || finds == FINDS_WRONG_TYPE;
    if ((!is_about_a_value && finds != FINDS_BAD_SYNTAX) || !span_trace(d->at, a, &origin) ||
        !origin.value.source)
        return false;
    Str written = span_text(origin.value);
    if (is_braced_prose(written))
        return true;
    /* A `{{ x }}` more likely lacks its `tpl`. */
    bool is_marked = placeholder_is_marked(written) && !str_contains(written, S("{{"));
    return is_about_a_value && !str_has_char(written, '\n') &&
           (is_marked || is_bracketed_prose(written) || placeholder_asks_in_words(written));
}

bool excuse_is_no_object(const ChartRun *run, const Diag *d)
{
    if (check_of(d->rule)->finds != FINDS_MISSING_FIELD || span_offset_in_line(d->at))
        return false;
    VEC_EACH (template, &run->engine->templates) {
        Str text = template->source->text;
        effort_spend(1 + text.len / 64, "searching its templates");
        if (str_contains(text, S("apiVersion")) || str_contains(text, S("kind")))
            return false;
    }
    return true;
}
