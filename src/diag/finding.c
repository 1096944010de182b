/* From spans in rendered text to the places that a person edits. */
#include "diag/finding.h"

#include "base/core/utf8.h"
#include "diag/secrets/known.h"
#include "diag/secrets/mask.h"
#include "diag/secrets/scan.h"

enum { EXCERPT_BEFORE = 120, EXCERPT_WIDTH = 240, RENDERED_BEFORE = 2, RENDERED_AFTER = 1 };

static Str skip_characters(Str text, size_t count)
{
    size_t at = 0;
    for (; at < text.len && count; count--)
        while (++at < text.len && (text.ptr[at] & 0xC0) == 0x80)
            ;
    return str_drop(text, at);
}

static Str excerpt(Arena *a, Str text, size_t skipped)
{
    text = skip_characters(text, skipped);
    text.len -= skip_characters(text, EXCERPT_WIDTH).len;
    return str_copy(a, text);
}

static Place make_place(Arena *a, Arena *scratch, Span span, Span hidden, StrVec *hidden_parts)
{
    if (!span.source)
        return (Place){.line = 1, .column = 1, .end_column = 2, .text_column = 1};
    Position start = source_position(span.source, span.start);
    Span line = mask_window(span);
    uint32_t before = start.column - source_position(span.source, line.start).column;
    Str marked = str_trim_right(str_slice(span.source->text, span.start, MIN(span.end, line.end)));
    uint32_t skipped = before > EXCERPT_WIDTH - 20 ? before - EXCERPT_BEFORE : 0;
    return (Place){.file = str_copy(a, span.source->path),
                   .line = start.line,
                   .column = start.column,
                   .end_column = start.column + (uint32_t)MAX(utf8_length(marked), 1),
                   .text = excerpt(a, mask_line(scratch, line, hidden, hidden_parts), skipped),
                   .text_column = start.column - before + skipped};
}

Place place_from_span(Arena *a, Span span)
{
    Scratch scratch;
    Place place = make_place(a, scratch_open(&scratch), span, (Span){0}, NULL);
    scratch_close(&scratch);
    return place;
}

static Span template_span(const Origin *origin, Span rendered)
{
    Span span = origin->template;
    if (origin->literal)
        span.end = MIN(span.end, span.start + (rendered.end - rendered.start));
    return span;
}

/* In `name: {{ include "fullname" . }}`, the action, rather than a line of the helper. Empty if
 * no helper wrote the text, or the same one wrote the start of its line. */
static Span use_of_helper(const Origin *origin, Span rendered, Arena *scratch)
{
    Span line = source_line_at(rendered.source, rendered.start);
    line.start += (uint32_t)str_leading(span_text(line), ' ');
    Origin start;
    if (!span_trace(line, scratch, &start) || start.include_count >= origin->include_count)
        return (Span){0};
    Span use = origin->includes[origin->include_count - start.include_count - 1];
    /* After `$name := include "fullname" .`, it is the line that prints `$name`. */
    bool is_earlier =
        start.literal && use.source == start.template.source && use.end <= start.template.start;
    return is_earlier ? template_span(&start, line) : use;
}

/* Whether the call names that path below `.Values`, or one above it. */
static bool names_the_value(Span call, Str path)
{
    Str rest = span_text(call), prefix = S(".Values.");
    while (str_contains(rest, prefix)) {
        rest = str_drop(rest, str_find(rest, prefix) + prefix.len);
        Str named = {rest.ptr, 0};
        while (named.len < rest.len && !strchr(" )|}\n", rest.ptr[named.len]))
            named.len++;
        if (str_starts(path, named))
            return true;
    }
    return false;
}

/* In `include "render" (dict "value" .Values.extra)`, the helper only prints what it is handed, on
 * a line of its own. The caller has chosen the value and its place. */
static bool is_handed_over(const Origin *origin)
{
    if (origin->literal || !origin->include_count || !origin->template.source)
        return false;
    Str line = str_trim(span_text(source_line_at(origin->template.source, origin->template.start)));
    bool is_alone = str_starts(line, S("{{")) && str_find(line, S("}}")) + 2 == line.len;
    return is_alone && !str_contains(line, S(".Values")) &&
           names_the_value(origin->includes[0], origin->value_path);
}

static Span choose(const Origin *origin, Span rendered, Blame blame, Arena *scratch)
{
    if (blame == BLAME_USE) {
        Span use = use_of_helper(origin, rendered, scratch);
        return use.source ? use : choose(origin, rendered, BLAME_CONTENT, scratch);
    }
    /* A --set flag has no line that an editor or a code review could show. */
    if (blame == BLAME_CONTENT && origin->value.source &&
        !str_starts(origin->value.source->path, S("--set")))
        return origin->value;
    if (blame == BLAME_LAYOUT && origin->indent.source && !origin->literal)
        return origin->indent;
    if (is_handed_over(origin))
        return origin->includes[0];
    return origin->template.source ? template_span(origin, rendered) : rendered;
}

static bool starts_at_margin(const Origin *origin)
{
    Str line = span_text(source_line_at(origin->template.source, origin->template.start));
    return origin->literal && line.len && !char_is_space(line.ptr[0]);
}

/* A helper's line with no indentation of its own sits where its caller put it, unless the fault is
 * between it and another line that the same call printed. */
static bool is_placed_by_caller(const Diag *d, const Origin *origin, Arena *scratch)
{
    Origin other;
    if (d->blame != BLAME_LAYOUT || !origin->include_count || !starts_at_margin(origin))
        return false;
    if (!d->labels.len || !span_trace(d->labels.items[0].at, scratch, &other))
        return false;
    for (size_t i = 0; i < other.include_count; i++)
        if (other.includes[i].source == origin->includes[0].source &&
            other.includes[i].start == origin->includes[0].start)
            return starts_at_margin(&other) &&
                   span_offset_in_line(d->labels.items[0].at) != span_offset_in_line(d->at);
    return true;
}

/* An indent around a whole helper that also moved the neighbour cannot have parted the two. */
static bool shares_outer_indent(const Diag *d, const Origin *origin, Arena *scratch)
{
    Origin other;
    Span action = origin->template, indent = origin->indent;
    bool is_own =
        indent.source == action.source && indent.start >= action.start && indent.start < action.end;
    return d->blame == BLAME_LAYOUT && !origin->literal && indent.source && !is_own &&
           d->labels.len && span_trace(d->labels.items[0].at, scratch, &other) &&
           other.indent.source == indent.source && other.indent.start == indent.start;
}

/* The number that an action gives to `indent` or `nindent`; else the action. */
static Span width_in(Span action)
{
    Str text = span_text(action);
    size_t at = str_find(text, S("indent "));
    if (at == STR_NONE)
        return action;
    size_t start = at + strlen("indent "), end = start;
    while (end < text.len && char_is_digit(text.ptr[end]))
        end++;
    return end > start ? span_of(action.source, action.start + start, action.start + end) : action;
}

static Span blamed(const Diag *d, const Origin *origin, Arena *scratch)
{
    if (is_placed_by_caller(d, origin, scratch))
        return origin->indent.source ? origin->indent : origin->includes[0];
    if (shares_outer_indent(d, origin, scratch))
        return width_in(origin->template);
    return choose(origin, d->at, d->blame, scratch);
}

Span diag_blamed_span(const Diag *d, Arena *scratch)
{
    Origin origin;
    return span_trace(d->at, scratch, &origin) ? blamed(d, &origin, scratch) : d->at;
}

typedef struct {
    Arena *arena, *scratch;
    Finding *finding;
    /* Values entries and lines of helpers that become a secret, whatever their own names say. */
    VEC(Span) secrets;
    StrVec hidden; /* the parts of its lines that are masked */
} Resolver;

static void note_secret(Resolver *r, Span rendered, const Origin *origin)
{
    if (!mask_is_secret(r->scratch, mask_window(rendered)))
        return;
    Span line = origin->literal ? mask_window(origin->template) : (Span){0};
    bool is_helper_text =
        origin->include_count && line.source && !str_contains(span_text(line), S("{{"));
    Span written = origin->value.source ? origin->value
                   : is_helper_text     ? origin->template
                                        : (Span){0};
    if (written.source && !mask_is_secret(r->scratch, mask_window(written)))
        VEC_PUSH(r->scratch, &r->secrets, written);
}

static Span follow(Resolver *r, Span span, Blame blame)
{
    Origin origin;
    if (!span_trace(span, r->scratch, &origin))
        return span;
    note_secret(r, span, &origin);
    return choose(&origin, span, blame, r->scratch);
}

static Place resolve_place(Resolver *r, Span span)
{
    Span hidden = {0};
    VEC_EACH (secret, &r->secrets) {
        if (span.source != secret->source || span.start != secret->start)
            continue;
        hidden = mask_window(span);
        size_t colon = str_find_char(span_text(hidden), ':');
        hidden.start += (uint32_t)(colon == STR_NONE ? 0 : colon + 2);
    }
    return make_place(r->arena, r->scratch, span, hidden, &r->hidden);
}

static bool same_line(const Place *a, const Place *b)
{
    return a->line == b->line && str_eq(a->file, b->file);
}

static void relate(Resolver *r, Span span, Str message, bool unless_shown)
{
    if (!span.source)
        return;
    Finding *f = r->finding;
    Place place = resolve_place(r, span);
    bool shown = same_line(&place, &f->at);
    VEC_EACH (other, &f->related)
        shown |= same_line(&place, other);
    place.message = str_copy(r->arena, message);
    if (!(shown && unless_shown))
        VEC_PUSH(r->arena, &f->related, place);
}

static void relate_origin(Resolver *r, const Origin *origin, const Diag *d)
{
    relate(r, template_span(origin, d->at), S("rendered here"), true);
    relate(r, origin->value,
           str_format(r->scratch, "`%.*s` is set here", STR_ARG(origin->value_path)), true);
    if (d->blame == BLAME_LAYOUT)
        relate(r, origin->indent, S("indented here"), true);
    for (size_t i = 0; i < origin->include_count; i++)
        relate(r, origin->includes[i], S("included here"), true);
}

static void show_rendered(Resolver *r, Span at)
{
    Finding *f = r->finding;
    const Source *source = at.source;
    Span line = source_line_at(source, at.start);
    size_t focus = line.start;
    for (size_t shown = 0; shown < RENDERED_BEFORE && line.start > 0;) {
        line = source_line_at(source, line.start - 1);
        shown += str_trim(span_text(line)).len > 0;
    }
    for (size_t after = 0; after <= RENDERED_AFTER;) {
        if (line.start == focus)
            f->rendered_focus = f->rendered.len;
        if (line.start == focus || str_trim(span_text(line)).len) {
            Str text = mask_line(r->scratch, mask_window(line), (Span){0}, &r->hidden);
            VEC_PUSH(r->arena, &f->rendered, excerpt(r->arena, text, 0));
            after += line.start >= focus;
        }
        size_t next = str_find_char(str_drop(source->text, line.end), '\n');
        if (next == STR_NONE)
            break;
        line = source_line_at(source, (uint32_t)(line.end + next + 1));
    }
}

void finding_hide(Finding *f, Arena *a, const KnownSecrets *known)
{
    f->message = known_hide(known, a, f->message);
    f->help = known_hide(known, a, f->help);

    VEC_EACH (note, &f->notes)
        *note = known_hide(known, a, *note);

    VEC_EACH (place, &f->related)
        place->message = known_hide(known, a, place->message);
}

/* A message may quote what its lines hide. A plain word is hidden only where it is quoted and the
 * finding is about that very word, since a key or a chart may have the same name. */
static void hide_in_messages(Resolver *r, const Diag *d)
{
    KnownSecrets known = {.arena = r->scratch};
    Str pointed = span_text(d->at);
    VEC_EACH (part, &r->hidden) {
        Str bare = scan_bare_value(&(YamlLine){.value = *part});
        known_add_unless_harmless(&known, bare);
        bool is_pointed_at =
            part->ptr < pointed.ptr + pointed.len && pointed.ptr < part->ptr + part->len;
        if (is_pointed_at)
            known_add_quoted(&known, bare);
    }
    finding_hide(r->finding, r->arena, &known);
}

Finding *finding_from_diag(Arena *a, const Diag *d)
{
    Scratch scratch;
    Finding *f = NEW(a, Finding);
    Resolver r = {a, scratch_open(&scratch), f};
    *f = (Finding){d->rule,
                   d->severity,
                   str_copy(a, d->message),
                   str_copy(a, d->help),
                   .notes = strvec_copy(a, &d->notes),
                   .subject = str_copy(a, d->subject),
                   .cause = d->cause.len ? str_hash(d->cause) : 0,
                   .ignored_rules = str_copy(a, d->ignored_rules)};

    Origin origin;
    bool rendered = span_trace(d->at, r.scratch, &origin);
    if (rendered)
        note_secret(&r, d->at, &origin);
    /* All are traced first: a later label may show that an earlier one's place is secret. */
    Blame label_blame = d->blame == BLAME_LAYOUT ? BLAME_TEMPLATE : d->blame;
    Span *labelled = NEW_ARRAY(r.scratch, Span, d->labels.len);
    for (size_t i = 0; i < d->labels.len; i++)
        labelled[i] = follow(&r, d->labels.items[i].at, label_blame);
    Span at = rendered ? blamed(d, &origin, r.scratch) : d->at;
    f->at = resolve_place(&r, at);
    f->near_secret =
        r.secrets.len || (at.source && mask_is_near_secret(r.scratch, mask_window(at)));
    for (size_t i = 0; i < d->labels.len; i++)
        relate(&r, labelled[i], d->labels.items[i].message, false);
    if (rendered) {
        relate_origin(&r, &origin, d);
        show_rendered(&r, d->at);
    }
    hide_in_messages(&r, d);
    scratch_close(&scratch);
    return f;
}

static Place place_copy(Arena *a, Place place)
{
    place.file = str_copy(a, place.file);
    place.text = str_copy(a, place.text);
    place.message = str_copy(a, place.message);
    return place;
}

static Setting setting_copy(Arena *a, const Setting *s)
{
    return (Setting){str_copy(a, s->values_json), strvec_copy(a, &s->flags), str_copy(a, s->chart),
                     str_copy(a, s->file)};
}

Finding *finding_copy(Arena *a, const Finding *f)
{
    Finding *copy = NEW(a, Finding);
    *copy = (Finding){f->rule,
                      f->severity,
                      str_copy(a, f->message),
                      str_copy(a, f->help),
                      place_copy(a, f->at),
                      .notes = strvec_copy(a, &f->notes),
                      .rendered = strvec_copy(a, &f->rendered),
                      .rendered_focus = f->rendered_focus,
                      .subject = str_copy(a, f->subject),
                      .cause = f->cause,
                      .cause_spans_objects = f->cause_spans_objects,
                      .build = str_copy(a, f->build),
                      .gist = f->gist,
                      .ignored_rules = str_copy(a, f->ignored_rules),
                      .witness = setting_copy(a, &f->witness),
                      .remedy = setting_copy(a, &f->remedy),
                      .assignments = strvec_copy(a, &f->assignments),
                      .near_secret = f->near_secret,
                      .options = f->options};
    VEC_EACH (place, &f->related)
        VEC_PUSH(a, &copy->related, place_copy(a, *place));
    VEC_EACH (edit, &f->edits)
        VEC_PUSH(a, &copy->edits,
                 (Edit){str_copy(a, edit->file), edit->start, edit->end,
                        str_copy(a, edit->replacement), edit->line, str_copy(a, edit->line_after)});
    return copy;
}

bool finding_names_file(const Finding *f, Str path)
{
    VEC_EACH (place, &f->related)
        if (str_eq(place->file, path))
            return true;
    return str_eq(f->at.file, path);
}
