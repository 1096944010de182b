/* Walks from a rendered byte through segments, includes and calls to its template and value. */
#include "template/engine/source_map.h"

#include "base/core/effort.h"
#include "template/engine/backtrack.h"
#include "template/engine/function.h"

enum { MOST_STEPS_BACK = 10000 };

typedef struct {
    Arena *arena;
    TextMemo *memo;
    Origin *origin;
    bool line_was_cut; /* a trim took away the start of the byte's line, padding included */
} OriginSearch;

static const Trail *enclosing_call(const Trail *trail)
{
    while (trail && trail->kind == TRAIL_BRANCH)
        trail = trail->outer;
    return trail;
}

static bool runs_text(const Trail *call)
{
    return call && (call->kind == TRAIL_TEXT || call->template->file->is_text);
}

/* Sets the template span and the include chain, leaving out places inside `tpl` text. */
static void place(OriginSearch *walk, Span span, const Trail *trail, bool literal)
{
    VEC(Span) spans = {0};
    for (const Trail *call = enclosing_call(trail); call; call = enclosing_call(call->outer)) {
        if (!runs_text(call))
            VEC_PUSH(walk->arena, &spans, span);
        span = call->span;
    }
    Origin *origin = walk->origin;
    origin->template = spans.len ? spans.items[0] : span;
    origin->literal = literal && !runs_text(enclosing_call(trail));
    origin->include_count = spans.len ? spans.len - 1 : 0;
    origin->includes = spans.len > 1 ? spans.items + 1 : NULL;
}

/* For a span inside `tpl` text: that byte of the string which was given to `tpl`. */
static bool spot_in_text(Span span, const Trail *trail, Spot *out)
{
    if (!runs_text(enclosing_call(trail)))
        return false;
    for (; trail; trail = trail->outer) {
        if (trail->kind == TRAIL_TEXT &&
            (!trail->template || trail->template->file->source == span.source)) {
            *out = (Spot){.value = trail->value, .offset = span.start};
            return true;
        }
    }
    return false;
}

static const Segment *segment_at(const Output *output, size_t offset)
{
    size_t begun = COUNT_WHILE(i, output->segment_count, output->segments[i].start <= offset);
    return &output->segments[begun ? begun - 1 : 0];
}

/* Helm removes each "<no value>" from a file's output, but not from what an include returns. So a
 * byte lies further on in the text that was printed than in the output. */
static size_t offset_in_printed(const Output *output, const Segment *segment, size_t offset)
{
    enum { BYTES_A_STEP = 64 };
    const Str removed = S("<no value>");
    bool is_last = segment == &output->segments[output->segment_count - 1];
    size_t length = (is_last ? output->text.len : segment[1].start) - segment->start;
    size_t at = offset - segment->start;
    bool was_shortened = segment->value.kind == VALUE_STRING && segment->value.len > length;
    if (!was_shortened || !effort_afford_hint(at / BYTES_A_STEP))
        return at;
    Str printed = value_str(segment->value);
    for (size_t from = 0;;) {
        size_t found = str_find(str_slice(printed, from, at + removed.len), removed);
        if (found == STR_NONE)
            return at;
        from += found + removed.len;
        at += removed.len;
    }
}

/* False when the walk ends here, in a template's own text. */
static bool enter_output(OriginSearch *walk, const Output *output, size_t offset, Spot *spot)
{
    if (output->text.len == 0 || output->segment_count == 0)
        return false;
    offset = MIN(offset, output->text.len - 1);
    const Segment *segment = segment_at(output, offset);
    Span span = segment->statement->span;
    bool literal = segment->statement->kind == STATEMENT_TEXT;
    if (literal)
        span.start = MIN(span.end, span.start + (uint32_t)(offset - segment->start));
    place(walk, span, segment->trail, literal);
    if (literal)
        return spot_in_text(span, segment->trail, spot);
    *spot = (Spot){.value = segment->value, .offset = offset_in_printed(output, segment, offset)};
    return true;
}

/* In a string of several lines, the line of the values file that holds the byte. */
static Span narrow_to_line(Span span, Spot spot)
{
    Str text = spot.value.kind == VALUE_STRING ? value_str(spot.value) : (Str){0};
    Str written = span_text(span), line, candidate;
    if (!str_contains(text, S("\n")) || !str_starts(written, S("|")))
        return span;
    size_t number = str_count_char(str_slice(text, 0, spot.offset), '\n');
    str_next_line(&written, &candidate);
    for (size_t i = 0; i <= number; i++)
        if (!str_next_line(&text, &line) || !str_next_line(&written, &candidate))
            return span;
    candidate = str_trim(candidate);
    if (!candidate.len || !str_eq(candidate, str_trim(line)))
        return span;
    size_t start = (size_t)(candidate.ptr - span.source->text.ptr);
    return span_of(span.source, start, start + candidate.len);
}

static void record_value(OriginSearch *walk, const Lineage *path, Spot spot)
{
    const Lineage *root = path;
    while (root->as.step.parent && root->as.step.parent->kind == LINEAGE_PATH)
        root = root->as.step.parent;
    if (root->as.step.key.len && !str_is(root->as.step.key, "Values"))
        return;
    Str text = str_strip_prefix(lineage_path_text(walk->arena, path), S(".Values"));
    walk->origin->value_path = str_strip_prefix(text, S("."));
    walk->origin->value = spot.on_key && path->as.step.key_span.source
                              ? path->as.step.key_span
                              : narrow_to_line(path->as.step.span, spot);
}

static void record_key(OriginSearch *walk, const Lineage *key)
{
    Lineage entry = *key;
    entry.kind = LINEAGE_PATH;
    entry.as.step.parent = lineage_path(key->as.step.parent);
    if (entry.as.step.parent)
        record_value(walk, &entry, (Spot){.on_key = true});
}

static bool on_first_line(Spot spot)
{
    return spot.value.kind == VALUE_STRING &&
           str_find_char(value_str(spot.value), '\n') >= spot.offset;
}

/* Whether a step back through a call has lost the byte, as it does through b64enc or sha256sum. */
static bool has_lost_byte(Spot result, Spot argument)
{
    if (result.value.kind != VALUE_STRING || result.offset >= result.value.len)
        return false;
    if (argument.value.kind != VALUE_STRING)
        return argument.value.kind == VALUE_LIST || argument.value.kind == VALUE_MAP;
    return argument.offset >= argument.value.len ||
           argument.value.as.text[argument.offset] != result.value.as.text[result.offset];
}

static bool step_through_call(OriginSearch *walk, const Lineage *call, Spot *spot)
{
    if (call->as.call.output)
        return enter_output(walk, call->as.call.output, spot->offset, spot);
    if (function_has(call->as.call.function, TRAIT_INDENTS)) {
        if (!walk->origin->indent.source && !walk->line_was_cut) {
            Span number = call->as.call.expr->args[0]->span;
            if (number.source == walk->origin->template.source)
                walk->origin->indent = number;
        }
        walk->line_was_cut = false;
    } else if (function_has(call->as.call.function, TRAIT_TRIMS) && on_first_line(*spot)) {
        walk->line_was_cut = true;
    }
    Spot result = *spot;
    bool went_on = backtrack_call(walk->arena, walk->memo, spot);
    bool is_dump = function_has(call->as.call.function, TRAIT_DUMPS);
    bool is_kept = went_on && (is_dump || result.on_key || !has_lost_byte(result, *spot));
    if (!is_kept && !walk->origin->transformer)
        walk->origin->transformer = call;
    return went_on;
}

static void follow(OriginSearch *walk, Spot spot)
{
    for (int steps = 0; steps < MOST_STEPS_BACK && spot.value.lineage; steps++) {
        const Lineage *lineage = spot.value.lineage;
        switch (lineage->kind) {
        case LINEAGE_PATH:
            record_value(walk, lineage, spot);
            return;
        case LINEAGE_KEY:
            record_key(walk, lineage);
            return;
        case LINEAGE_LITERAL:
            return;
        case LINEAGE_MEMBER:
            if (!backtrack_member(walk->arena, walk->memo, &spot))
                return;
            break;
        case LINEAGE_CALL:
            if (!step_through_call(walk, lineage, &spot))
                return;
            break;
        }
    }
}

bool source_map_trace(const Output *output, uint32_t offset, Arena *arena, Origin *out)
{
    OriginSearch walk = {.arena = arena, .memo = output->memo, .origin = out};
    Spot spot;
    *out = (Origin){0};
    if (enter_output(&walk, output, offset, &spot))
        follow(&walk, spot);
    return out->template.source != NULL;
}

static bool trace(const Source *self, uint32_t offset, Arena *arena, Origin *out)
{
    return source_map_trace(self->trace_data, offset, arena, out);
}

Source *source_map_new(Arena *arena, Str path, const Output *output)
{
    Source *source = source_new(arena, path, output->text);
    source->trace = trace;
    source->trace_data = arena_copy(arena, output, sizeof *output);
    return source;
}

const Output *source_map_output(const Source *source)
{
    return source && source->trace == trace ? source->trace_data : NULL;
}

Origin template_error_origin(Arena *arena, const TemplateError *error)
{
    Origin origin = {0}, of_text = {0};
    Spot spot;
    place(&(OriginSearch){.arena = arena, .origin = &origin}, error->span, error->trail, false);
    if (spot_in_text(error->span, error->trail, &spot)) {
        follow(&(OriginSearch){.arena = arena, .memo = text_memo_new(arena), .origin = &of_text},
               spot);
        origin.value = of_text.value;
        origin.value_path = of_text.value_path;
    }
    return origin;
}
