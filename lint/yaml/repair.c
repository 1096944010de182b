/* Proposes a few moves, applies each to a copy, and ranks them by what is still wrong. */
#include "lint/yaml/repair.h"

#include <stdlib.h>

#include "base/core/buf.h"
#include "base/core/effort.h"
#include "lint/engine.h"
#include "lint/yaml/document.h"

enum {
    NEAREST_LEVELS = 3,
    DEEPENED_LINES = 40,
    EFFORT_PER_BYTE = 12, /* of reading and checking the document again */
    EFFORT_PER_TRIAL = 2000,
    COST_LINE = 32, /* above any proposal's number, which breaks ties */
    COST_ODD_STEP = 5 * COST_LINE,
    COST_FAULT = 100 * COST_ODD_STEP,
    COST_STILL_BROKEN = 1000 * COST_FAULT,
};

typedef struct {
    const Lint *lint;
    Arena *arena;
    Span document;
    const OutlineLines *lines;
    size_t line;
    Moves moves;
} Search;

static const YamlLine *yaml_at(const Search *s, size_t line)
{
    return &s->lines->items[line].yaml;
}

Span repair_span(const OutlineLines *lines, const Move *move)
{
    Span span = lines->items[move->first].span;
    span.end = lines->items[move->end - 1].span.end;
    return span;
}

static void propose(Search *s, size_t first, size_t end, size_t column, MoveKind kind,
                    size_t anchor)
{
    int columns = (int)column - (int)yaml_at(s, first)->indent;
    VEC_EACH (other, &s->moves)
        if (other->first == first && other->end == end && other->columns == columns)
            return;
    if (columns)
        VEC_PUSH(s->arena, &s->moves, (Move){first, end, columns, kind, anchor});
}

/* The end of the entry that starts at `first`, or of the run of entries like it. */
static size_t block_end(const Search *s, size_t first, bool with_siblings)
{
    const YamlLine *head = yaml_at(s, first);
    size_t end = first + 1;
    for (; end < s->lines->len && yaml_at(s, end)->indent >= head->indent; end++) {
        const YamlLine *next = yaml_at(s, end);
        bool own_list = next->item && !head->item && (with_siblings || !head->value.len);
        if (next->indent == head->indent && !own_list &&
            !(with_siblings && next->item == head->item))
            break;
    }
    return end;
}

/* A line that is too shallow seems to hold what follows its own block: a sibling at `column`, or
 * any line that is deeper than a finished one above it. */
static size_t own_block_end(const Search *s, size_t column)
{
    size_t end = s->line + 1;
    for (size_t limit = block_end(s, s->line, true); end < limit; end++) {
        const YamlLine *next = yaml_at(s, end), *above = yaml_at(s, end - 1);
        if (!s->lines->items[end].text &&
            ((next->indent == column && next->item == yaml_at(s, s->line)->item) ||
             (above->value.len && next->indent > above->key_indent)))
            break;
    }
    return end;
}

static void propose_blocks(Search *s, size_t column, MoveKind kind, size_t anchor)
{
    propose(s, s->line, block_end(s, s->line, true), column, kind, anchor);
    propose(s, s->line, block_end(s, s->line, false), column, kind, anchor);
    propose(s, s->line, own_block_end(s, column), column, kind, anchor);
    propose(s, s->line, s->line + 1, column, kind, anchor);
}

static Span printer_of(const Search *s, size_t line)
{
    Span content = s->lines->items[line].span;
    Origin origin;
    content.start += (uint32_t)yaml_at(s, line)->indent;
    return span_trace(content, s->arena, &origin) && !origin.literal ? origin.template : (Span){0};
}

/* Anything parses once it is text, so only lines that read as text are moved there freely: those
 * with no key or dash, and those that the action which began the text went on to print. */
static void propose_joining_text(Search *s, size_t start)
{
    Span printer = printer_of(s, start);
    size_t end = s->line, column = yaml_at(s, start)->indent;
    for (; end < s->lines->len; end++) {
        Span other = printer.source ? printer_of(s, end) : printer;
        bool printed =
            other.source && other.source == printer.source && other.start == printer.start;
        if (!printed && (yaml_at(s, end)->item || yaml_at(s, end)->key.len))
            break;
    }
    size_t before = s->moves.len;
    propose(s, s->line, MAX(end, s->line + 1), column, MOVE_INTO_TEXT, start);
    propose(s, s->line, s->line + 1, column, MOVE_INTO_TEXT, start);
    if (end == s->line && s->moves.len > before)
        s->moves.items[before].cost = COST_FAULT / 2;
}

static size_t distance(size_t a, size_t b)
{
    return MAX(a, b) - MIN(a, b);
}

static void propose_moving_the_line(Search *s, const Levels *levels)
{
    const YamlLine *yaml = yaml_at(s, s->line), *above = yaml_at(s, s->line - 1);
    bool structured = yaml->item || yaml->key.len;
    if (s->lines->items[s->line - 1].text) {
        size_t start = s->line - 1;
        while (start && s->lines->items[start - 1].text)
            start--;
        propose_joining_text(s, start);
    } else if (yaml_line_opens_text(above)) {
        size_t column = (above->key.len ? above->key_indent : above->indent) + 2;
        propose(s, s->line, s->line + 1, column, MOVE_UNDER, s->line - 1);
        propose(s, s->line, block_end(s, s->line, !structured), column, MOVE_UNDER, s->line - 1);
    } else if (above->key.len && !above->value.len) {
        propose_blocks(s, above->key_indent + 2, MOVE_UNDER, s->line - 1);
        if (yaml->item)
            propose_blocks(s, above->key_indent, MOVE_UNDER, s->line - 1);
    }

    bool *used = NEW_ARRAY(s->arena, bool, levels->len);
    for (size_t round = 0; structured && round < NEAREST_LEVELS; round++) {
        const YamlLevel *best = NULL;
        VEC_EACH (level, levels)
            if (!used[level - levels->items] && level->is_item == yaml->item &&
                (!best ||
                 distance(level->column, yaml->indent) <= distance(best->column, yaml->indent)))
                best = level;
        if (best) {
            used[best - levels->items] = true;
            propose_blocks(s, best->column, MOVE_BESIDE, best->line);
        }
    }
}

static void propose_meeting_the_line(Search *s, size_t first)
{
    const YamlLine *yaml = yaml_at(s, s->line), *other = yaml_at(s, first);
    size_t end = MIN(block_end(s, first, true), s->line), dash = other->key_indent - other->indent;
    size_t skipped = other->item && !yaml->item ? dash : 0;
    if (yaml->indent >= skipped && (other->item || !yaml->item)) {
        propose(s, first, end, yaml->indent - skipped, MOVE_BESIDE, s->line);
        propose(s, first, first + 1, yaml->indent - skipped, MOVE_BESIDE, s->line);
    }
    if (other->key.len && !other->value.len && first + 1 == s->line) {
        if (yaml->indent >= dash + 2)
            propose(s, first, first + 1, yaml->indent - dash - 2, MOVE_ABOVE, s->line);
        if (yaml->item && yaml->indent >= dash)
            propose(s, first, first + 1, yaml->indent - dash, MOVE_ABOVE, s->line);
    }
}

/* The first entry of a block that is too deep, or the nearest line that is not deep enough. */
static void propose_moving_earlier_lines(Search *s, const Levels *levels)
{
    const YamlLine *yaml = yaml_at(s, s->line);
    const YamlLevel *shallower = NULL;
    VEC_EACH (level, levels) {
        if (level->is_item && level->column == yaml->indent && !yaml->item)
            propose_meeting_the_line(s, level->line);
        if (level->column > yaml->indent && yaml_at(s, level->first_line)->indent > yaml->indent) {
            propose_meeting_the_line(s, level->first_line);
            break;
        }
        if (level->column < yaml->indent || (level->column == yaml->indent && yaml->item))
            shallower = level;
    }
    if (shallower)
        propose_meeting_the_line(s, shallower->line);

    /* A line that fell out of a list item ends the list, and only the next item fails. */
    if (shallower && yaml->item && !shallower->is_item) {
        size_t first = shallower->line;
        while (first && !yaml_at(s, first - 1)->item &&
               yaml_at(s, first - 1)->indent == shallower->column)
            first--;
        propose(s, first, s->line, yaml->key_indent, MOVE_BESIDE, s->line);
        propose(s, first, first + 1, yaml->key_indent, MOVE_BESIDE, s->line);
    }
    if (s->lines->items[s->line - 1].text && s->line > 1 && !s->lines->items[s->line - 2].text)
        propose(s, s->line - 1, s->line, yaml->indent, MOVE_BESIDE, s->line);
}

/* Lines that are too shallow close their parents, and it is the next right line that fails. */
static void propose_deepening_earlier_lines(Search *s)
{
    size_t column = yaml_at(s, s->line)->indent, shallowest = column, first = s->line;
    for (size_t i = s->line; i-- > 1 && s->line - i <= DEEPENED_LINES;) {
        const YamlLine *yaml = yaml_at(s, i), *above = yaml_at(s, i - 1);
        if (yaml->indent <= shallowest && yaml->indent < column) {
            shallowest = yaml->indent;
            first = i;
        }
        if (first != i || above->indent < yaml->indent || s->lines->items[i - 1].text)
            continue;
        if (above->key.len && !above->value.len && above->key_indent + 2 >= column)
            propose(s, first, s->line, above->key_indent + 2, MOVE_UNDER, i - 1);
        if (above->indent >= column) {
            propose(s, first, s->line, column, MOVE_BESIDE, s->line);
            return;
        }
    }
}

static bool is_printed_by(const Search *s, size_t line, Span printer)
{
    Span other = printer_of(s, line);
    return other.source == printer.source && other.start == printer.start;
}

/* An action with no `indent` prints all but its first line at the margin. */
static void propose_following_the_first_line(Search *s)
{
    Span printer = printer_of(s, s->line - 1);
    size_t first = s->line - 1, end = s->line;
    if (!printer.source)
        return;
    while (first > 0 && s->line - first < DEEPENED_LINES && is_printed_by(s, first - 1, printer))
        first--;
    while (end < s->lines->len && end - s->line < DEEPENED_LINES && is_printed_by(s, end, printer))
        end++;
    if (first + 1 == end || yaml_at(s, first)->indent <= yaml_at(s, first + 1)->indent)
        return;
    const YamlLine *head = yaml_at(s, first), *next = yaml_at(s, first + 1);
    size_t column = !head->value.len ? head->key_indent + (next->item ? 0 : 2)
                    : next->item     ? head->indent
                                     : head->key_indent;
    propose(s, first + 1, end, column, head->value.len ? MOVE_BESIDE : MOVE_UNDER, first);
}

/* The document with the move made. `*past` is the end of the line where the parser failed. */
static Str apply(const Search *s, Arena *a, const Move *move, size_t *past)
{
    Span moved = repair_span(s->lines, move);
    Str all = s->document.source->text;
    uint32_t failed_end = s->lines->items[s->line].span.end;
    Buf out = {.arena = a};
    buf_reserve(&out, s->document.end - s->document.start + 256);
    buf_add(&out, str_slice(all, s->document.start, moved.start));
    for (Str rest = span_text(moved), line; str_next(&rest, '\n', &line);) {
        size_t indent = yaml_line_read(line).indent;
        buf_repeat(&out, ' ', (size_t)MAX((int)indent + move->columns, 0));
        buf_add(&out, str_drop(line, indent));
        if (rest.len)
            buf_add_char(&out, '\n');
    }
    *past = out.len + (failed_end > moved.end ? failed_end - moved.end : 0);
    buf_add(&out, str_slice(all, moved.end, s->document.end));
    return buf_str(&out);
}

/* Other faults, such as a mount with no volume, may only show once the lines are in place. */
static bool may_come_from_a_slip(const Diag *d)
{
    switch (check_of(d->rule)->finds) {
    case FINDS_BAD_SYNTAX:
    case FINDS_BAD_LAYOUT:
    case FINDS_MISPLACED_KEY:
    case FINDS_UNKNOWN_KEY:
    case FINDS_WRONG_TYPE:
    case FINDS_MISSING_FIELD:
    case FINDS_REPEATED_KEY:
        return true;
    default:
        return false;
    }
}

static Diags check_documents(const Search *s, Arena *a, const YamlDocuments *documents)
{
    Diags diags = {.arena = a};
    Release release = release_new(s->lint->context);
    if (s->lint->release)
        release.crds = s->lint->release->crds;
    release.crds.cap = release.crds.len; /* so that a push copies */
    Lint *trial = lint_new(s->lint->context, &release, &diags);
    Objects objects = {0};
    VEC_EACH (document, documents)
        lint_parsed_document(trial, a, document, &objects);
    VEC_EACH (object, &objects)
        if ((*object)->kind.len || objects.len > 1)
            lint_object(trial, *object);
    return diags;
}

static bool is_stray_key(const Diag *d)
{
    Finds finds = check_of(d->rule)->finds;
    return finds == FINDS_UNKNOWN_KEY || finds == FINDS_MISPLACED_KEY;
}

/* `documents` are what the text reads as after the move. */
static void weigh_faults(const Search *s, Arena *a, const YamlDocuments *documents, Move *move)
{
    uint32_t first_line = repair_span(s->lines, move).start - s->document.start;
    Diags diags = check_documents(s, a, documents);
    VEC_EACH (each, &diags.list) {
        const Diag *d = *each;
        move->faults += may_come_from_a_slip(d);
        if (is_stray_key(d) && d->at.source)
            move->strands_its_key |= source_line_at(d->at.source, d->at.start).start == first_line;
    }
    move->cost += move->faults * COST_FAULT;
}

/* False if the parser gets no further than before. */
static bool try_move(const Search *s, Arena *a, Move *move)
{
    size_t past;
    Span text = source_span(source_new(a, (Str){0}, apply(s, a, move, &past)));
    YamlDocuments documents = {0};
    YamlError error;
    bool parses = yaml_load_all(a, text, &documents, &error);
    if (!parses) {
        bool blames_context = str_is(error.problem, "could not find expected ':'");
        size_t reached = blames_context ? error.context_at.start : error.at.start;
        if (reached <= past)
            return false;
        move->cost += COST_STILL_BROKEN + (text.end - reached) / 64 * COST_FAULT;
    }
    move->cost += outline_count_odd_steps(a, text) * COST_ODD_STEP;
    move->cost += outline_count_bare_ends(a, text) * COST_ODD_STEP;
    move->cost += outline_count_odd_lists(a, text) * COST_ODD_STEP;
    if (parses)
        weigh_faults(s, a, &documents, move);
    return true;
}

/* Where an action's lines do not line up with the template's own above them, those have worked
 * without it, and the action is the likelier slip. */
static bool spares_the_action(const Search *s, const Move *move)
{
    bool moves_own_text = move->end <= s->line && !printer_of(s, move->first).source;
    return moves_own_text && yaml_at(s, move->first)->item && printer_of(s, s->line).source;
}

static int compare_costs(const void *left, const void *right)
{
    const Move *a = left, *b = right;
    return (a->cost > b->cost) - (a->cost < b->cost);
}

Moves repair_search(const Lint *lint, Arena *a, Span document, const OutlineLines *lines,
                    size_t line)
{
    Search s = {lint, a, document, lines, line};
    if (line == 0)
        return s.moves;
    Levels levels = outline_levels(a, lines, line);
    propose_following_the_first_line(&s);
    propose_moving_the_line(&s, &levels);
    propose_moving_earlier_lines(&s, &levels);
    propose_deepening_earlier_lines(&s);

    Moves working = {0};
    uint64_t effort = EFFORT_PER_TRIAL + EFFORT_PER_BYTE * (uint64_t)span_text(document).len;
    for (size_t i = 0; i < s.moves.len && effort_afford_hint(effort); i++) {
        Move move = s.moves.items[i];
        /* By hand, the smaller slip is the likelier. One action may print any number of lines. */
        move.cost +=
            i + (document.source->trace ? 0 : MIN(move.end - move.first - 1, 4) * COST_LINE);
        move.cost += spares_the_action(&s, &move) ? 2 * COST_ODD_STEP : 0;
        ArenaMark mark = arena_mark(a);
        bool works = try_move(&s, a, &move);
        arena_rewind(a, mark);
        if (works)
            VEC_PUSH(a, &working, move);
        if (works && move.cost < COST_LINE)
            break;
    }
    sort_items(working.items, working.len, sizeof *working.items, compare_costs);
    return working;
}
