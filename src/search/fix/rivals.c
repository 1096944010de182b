/* Takes each block that the cure moves, puts it back, and tries the other ways to mend that one
 * slip: another column, a move of its neighbours, a dash less. */
#include "search/fix/rivals.h"

#include <stdlib.h>

#include "search/fix/advice.h"
#include "search/fix/reading.h"
#include "syntax/yaml/nesting.h"
#include "syntax/yaml/outline.h"

enum {
    FARTHEST_SLIP = 8, /* columns */
    LINES_NEARBY = 8,  /* how far from the cure a rival may start, unless that is at a parent */
    LONGEST_BLOCK = 400,
    MOST_BLOCKS = 8, /* a `range` repeats one slip for each of its items */
    DASH_WIDTH = 2,
};

/* Lines `first` up to `end` go `columns` to the right. */
typedef struct {
    size_t first, end;
    int columns;
    bool drops_dash; /* of the first line */
} Mend;

/* The nesting above a line. */
typedef struct {
    const YamlLevel *level;
    YamlText text;
} Nesting;

typedef struct {
    Fixer *fixer;
    Arena *arena;
    FoundLines lines;
    LineChange *changes; /* those of the cure, without `cure`'s own while rivals are tried */
    Reading cured;
    size_t odd_steps; /* of `cured` */
    Mend cure, rival;
} Search;

static bool is_blank(const Search *s, size_t line)
{
    return s->lines.items[line].yaml.blank;
}

static size_t next_line(const Search *s, size_t line)
{
    do
        line++;
    while (line < s->lines.len && is_blank(s, line));
    return line;
}

static long column_of(const Search *s, size_t line)
{
    return (long)s->lines.items[line].yaml.indent + s->changes[line].columns;
}

/* A line starts a block below an open key, or lines up with an entry of its own kind. */
static bool has_a_place(const YamlLevel *last, const YamlLine *line)
{
    if (!line->item && !line->key.len)
        return true;
    const YamlLevel *parent = yaml_level_parent(last, line->indent, line->item);
    if (parent == last)
        return !last || !last->has_value || !line->key.len;
    while (last->outer != parent)
        last = last->outer;
    return last->column == line->indent && last->is_item == line->item;
}

/* Steps over the line, moved by `columns`. False if it could not parse there: most moves fail so,
 * and this spares them the parser. */
static bool step(const Search *s, Arena *a, Nesting *nesting, size_t line, int columns)
{
    YamlLine yaml = s->lines.items[line].yaml;
    long column = column_of(s, line) + columns;
    if (yaml.blank || column < 0)
        return yaml.blank;
    yaml.key_indent += (size_t)column - yaml.indent;
    yaml.indent = (size_t)column;
    if (yaml_text_takes(&nesting->text, &yaml))
        return true;
    bool fits = has_a_place(nesting->level, &yaml);
    nesting->level = yaml_level_enter(a, nesting->level, &yaml, line);
    return fits;
}

static bool lines_below_fit(const Search *s, Arena *a, Nesting nesting, size_t line)
{
    for (size_t end = MIN(line + LINES_NEARBY, s->lines.len); line < end; line++)
        if (!step(s, a, &nesting, line, 0))
            return false;
    return true;
}

static Origin origin_of(const Search *s, size_t line)
{
    Span content = s->lines.items[line].span;
    content.start += (uint32_t)s->lines.items[line].yaml.indent;
    Origin origin;
    if (!span_trace(content, s->arena, &origin))
        return (Origin){.template = content, .literal = true};
    return origin;
}

/* No slip in a template moves a part of what one action prints. */
static bool is_inside_an_action(const Search *s, size_t line)
{
    if (line == 0 || line >= s->lines.len)
        return false;
    Origin above = origin_of(s, line - 1), below = origin_of(s, line);
    bool are_printed = !above.literal && !below.literal;
    return are_printed && above.template.source == below.template.source &&
           above.template.start == below.template.start;
}

static void apply(Search *s, Mend mend, int sign)
{
    for (size_t line = mend.first; line < mend.end; line++)
        s->changes[line].columns += sign * mend.columns;
    s->changes[mend.first].loses_dash = mend.drops_dash && sign > 0;
}

/* Some readings are sound only because their place takes anything: a field that becomes a label or
 * a line of a script, a key that is left with no value, a block at an odd depth. They count only if
 * they are as near as the cure. */
static bool is_far_fetched(const Search *s, Arena *a, const Reading *reading, Mend mend)
{
    const Reading *cured = &s->cured;
    if (mend.drops_dash || reading->fields > cured->fields)
        return false;
    const Document *document = reading->document;
    bool hides_field_in_text =
        reading->fields < cured->fields && reading->text_lines > cured->text_lines;
    bool empties_a_key =
        document_count_empty_keys(document) > document_count_empty_keys(cured->document);
    bool is_odd = outline_count_odd_steps(a, document->text) > s->odd_steps;
    /* Whoever indents every other block alike has not made this one the exception. */
    if (is_odd && !s->odd_steps && !empties_a_key)
        return true;
    bool is_weak = reading->swallows_field || hides_field_in_text || empties_a_key || is_odd;
    return is_weak && abs(mend.columns) > abs(s->cure.columns);
}

static bool is_rival(Search *s, Mend mend)
{
    if (!s->fixer->bytes_left || is_inside_an_action(s, mend.first) ||
        is_inside_an_action(s, mend.end))
        return false;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    apply(s, mend, 1);
    Reading reading = reading_make(s->fixer->subject, a, &s->lines, s->changes);
    apply(s, mend, -1);
    const Document *document = reading.document, *cured = s->cured.document;
    s->fixer->bytes_left -= MIN(s->fixer->bytes_left, span_text(document->text).len);
    bool is_as_sound = document->parses && reading.misfits <= s->cured.misfits &&
                       document->faults.len <= cured->faults.len &&
                       document_count_structural(document) <= document_count_structural(cured);
    bool counts = is_as_sound && !document_means_the_same(document, cured) &&
                  !is_far_fetched(s, a, &reading, mend);
    scratch_close(&scratch);
    if (counts)
        s->rival = mend;
    return counts;
}

/* What slips is one line, or whole entries with all that they hold. */
static bool find_rival_block(Search *s, Arena *a, Nesting nesting, size_t first, int columns)
{
    long margin = column_of(s, first);
    for (size_t line = first; line < MIN(s->lines.len, first + LONGEST_BLOCK);) {
        if (column_of(s, line) < margin || !step(s, a, &nesting, line, columns))
            return false;
        size_t end = next_line(s, line);
        bool is_whole = end == s->lines.len || column_of(s, end) <= margin + columns;
        bool reaches_the_slip = end >= s->cure.first;
        if ((is_whole || line == first) && reaches_the_slip &&
            lines_below_fit(s, a, nesting, end) &&
            is_rival(s, (Mend){.first = first, .end = line + 1, .columns = columns}))
            return true;
        line = end;
    }
    return false;
}

/* The nearest columns come first, so that the likeliest rival is the one that is shown. */
static bool find_rival_from(Search *s, Nesting above, size_t first)
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    bool found = false;
    for (int distance = 1; !found && distance <= FARTHEST_SLIP; distance++)
        found = find_rival_block(s, a, above, first, distance) ||
                find_rival_block(s, a, above, first, -distance);
    scratch_close(&scratch);
    return found;
}

/* `- ports` may be a second rule that is indented too far, or a key with a dash too many:
 *     - from:
 *       - podSelector: {}
 *       - ports: [] */
static bool find_rival_without_dash(Search *s)
{
    size_t first = s->cure.first;
    const YamlLine *yaml = &s->lines.items[first].yaml;
    if (!yaml->item || !yaml->key.len || !origin_of(s, first).literal)
        return false;
    size_t end = next_line(s, first);
    while (end < s->lines.len && column_of(s, end) > column_of(s, first))
        end = next_line(s, end);
    return is_rival(s, (Mend){first, first + 1, 0, .drops_dash = true}) ||
           is_rival(s, (Mend){first, first + 1, -DASH_WIDTH, .drops_dash = true}) ||
           is_rival(s, (Mend){first, end, -DASH_WIDTH, .drops_dash = true});
}

static bool find_rival(Search *s)
{
    size_t slip = s->cure.first, after = MIN(next_line(s, s->cure.end - 1), s->lines.len - 1);
    Nesting *above = NEW_ARRAY(s->arena, Nesting, after + 1);
    for (size_t line = 0; line < after; line++) {
        above[line + 1] = above[line];
        step(s, s->arena, &above[line + 1], line, 0);
    }
    if (find_rival_from(s, above[slip], slip) || find_rival_without_dash(s))
        return true;

    bool *may_start = NEW_ARRAY(s->arena, bool, after + 1);
    for (size_t line = slip - MIN(slip, LINES_NEARBY); line <= after; line++)
        may_start[line] = line <= slip + LINES_NEARBY || line == after;
    for (const YamlLevel *level = above[slip].level; level; level = level->outer)
        may_start[level->line] = may_start[level->first_line] = true;
    may_start[slip] = false;
    for (size_t line = after + 1; line-- > 0;)
        if (may_start[line] && !is_blank(s, line) && find_rival_from(s, above[line], line))
            return true;
    return false;
}

static Str describe(const Search *s, Mend mend)
{
    Span place = origin_of(s, mend.first).template;
    uint32_t line = source_position(place.source, place.start).line;
    if (mend.drops_dash)
        return str_format(s->arena, "take the `-` off line %u", line);
    return advice_for_move(s->arena, line, next_line(s, mend.first) < mend.end, mend.columns);
}

/* False if the cure does more than move lines. */
static bool read_changes(Search *s, const Document *cured)
{
    FoundLines after = reading_lines(s->arena, cured->text);
    if (after.len != s->lines.len)
        return false;
    s->changes = NEW_ARRAY(s->arena, LineChange, after.len);
    for (size_t i = 0; i < after.len; i++) {
        const FoundLine *old = &s->lines.items[i], *new = &after.items[i];
        if (!str_eq(str_trim(span_text(old->span)), str_trim(span_text(new->span))))
            return false;
        s->changes[i].columns = (int)new->yaml.indent - (int)old->yaml.indent;
    }
    return true;
}

/* Makes `cure` the next block of lines that the cure moves as one. */
static bool next_block(Search *s)
{
    size_t first = s->cure.end;
    while (first < s->lines.len && (is_blank(s, first) || !s->changes[first].columns))
        first++;
    if (first == s->lines.len)
        return false;
    s->cure = (Mend){.first = first, .columns = s->changes[first].columns};
    for (size_t line = first; line < s->lines.len && s->changes[line].columns == s->cure.columns;
         line = next_line(s, line))
        s->cure.end = line + 1;
    return true;
}

Doubt rivals_search(Fixer *fixer, Arena *a, const Document *found, const Document *cured)
{
    Search s = {.fixer = fixer, .arena = a, .lines = reading_lines(a, found->text)};
    if (!read_changes(&s, cured))
        return (Doubt){.is_clear = true};
    s.cured = reading_make(fixer->subject, a, &s.lines, s.changes);
    s.odd_steps = outline_count_odd_steps(a, cured->text);
    for (int n = 0; n < MOST_BLOCKS && next_block(&s); n++) {
        apply(&s, s.cure, -1);
        if (find_rival(&s)) {
            Str one = describe(&s, s.cure), other = describe(&s, s.rival);
            return (Doubt){.choices =
                               str_format(a,
                                          "either %.*s, or %.*s; both are sound and they "
                                          "differ in meaning, so --fix leaves the choice to you",
                                          STR_ARG(one), STR_ARG(other))};
        }
        apply(&s, s.cure, 1);
    }
    /* A search that ran out of its budget has not ruled anything out. */
    return (Doubt){.is_clear = !s.cured.swallows_field && fixer->bytes_left > 0};
}
