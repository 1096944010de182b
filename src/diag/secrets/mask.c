/* A finding costs the same in a file of any size: a short document is scanned each time, and the
 * source of a long one once. */
#include "diag/secrets/mask.h"

#include "base/core/buf.h"
#include "base/core/map.h"
#include "diag/secrets/actions.h"
#include "diag/secrets/names.h"
#include "diag/secrets/scan.h"
#include "diag/secrets/shape.h"
#include "syntax/yaml/line.h"
#include "template/engine/function.h"
#include "template/engine/lineage.h"

enum { NEARBY_BYTES = 2048, HUGE_TEXT_BYTES = 4 << 20 };
enum { TRACED_BYTES = 1024 }; /* of a rendered line: more than an excerpt shows */
enum { TRACED_VALUES = 400 }; /* what is made from more of them counts as a secret */
enum { TRACED_VALUES_OF_FILE = 1000000 };

/* The document that holds the line, if both its ends are near. */
static bool find_short_document(Span line, Str *document)
{
    Str text = line.source->text;
    /* The other way is to scan the whole text once, which a huge one makes dear. */
    size_t reach = text.len > HUGE_TEXT_BYTES ? 16 * NEARBY_BYTES : NEARBY_BYTES;
    if (source_has_marks(line.source))
        return false;
    size_t from = line.start - MIN(line.start, reach), start = line.start;
    while (start > from &&
           !(text.ptr[start - 1] == '\n' && yaml_starts_document(str_drop(text, start))))
        start--;
    Str below = str_slice(text, line.end, line.end + reach);
    size_t end = line.end + scan_document_end(below);
    *document = str_slice(text, start, end);
    bool has_start = start > from || from == 0;
    bool has_end = end == text.len || yaml_starts_document(str_drop(text, end));
    return has_start && has_end;
}

static const uint8_t *find_in_rendered(Arena *a, Str text)
{
    return scan_text(a, text).bits;
}

static const uint8_t *find_in_file(Arena *a, Str text)
{
    return actions_scan(a, text).marks.bits;
}

static Marks marks_around(Arena *a, Span line)
{
    const uint8_t *(*find)(Arena *, Str) = line.source->trace ? find_in_rendered : find_in_file;
    Str document;
    if (find_short_document(line, &document))
        return (Marks){document, (uint8_t *)find(a, document)};
    return (Marks){line.source->text, (uint8_t *)source_marks(a, line.source, find)};
}

/* A copy for the line alone. The quotes around an action give nothing away, and are left out. */
static Marks marks_of_line(Arena *a, const Marks *around, Str line)
{
    Marks own = marks_new(a, line);
    bool only_quotes = true;
    for (size_t i = 0; i < line.len; i++)
        only_quotes &= !marks_has(around, line.ptr + i) || strchr("\"' ", line.ptr[i]);
    for (size_t i = 0; i < line.len && !only_quotes; i++)
        marks_set(&own, str_slice(line, i, i + 1), marks_has(around, line.ptr + i));
    return own;
}

static Marks scan_line(Arena *a, Span line)
{
    Marks around = marks_around(a, line);
    return marks_of_line(a, &around, span_text(line));
}

static Str starred(Arena *a, const Marks *marks)
{
    Buf out = {.arena = a};
    for (size_t i = 0; i < marks->text.len; i++) {
        const char *at = marks->text.ptr + i;
        if (!marks_has(marks, at))
            buf_add_char(&out, *at);
        else if ((*at & 0xC0) != 0x80)
            buf_add_char(&out, '*');
    }
    return buf_str(&out);
}

Span mask_window(Span at)
{
    Str text = at.source->text;
    size_t middle = MIN(at.start, text.len), from = middle - MIN(middle, NEARBY_BYTES);
    size_t start = from + (str_find_last_char(str_slice(text, from, middle), '\n') + 1);
    Str rest = str_slice(text, start, middle + NEARBY_BYTES), line = {0};
    str_next_line(&rest, &line);
    return span_of(at.source, start, start + line.len);
}

bool mask_is_secret(Arena *a, Span at)
{
    if (!at.source)
        return false;
    Marks around = marks_around(a, mask_window(at));
    Str rest = str_slice(span_text(at), 0, NEARBY_BYTES);
    rest.len = MIN(rest.len, (size_t)(around.text.ptr + around.text.len - rest.ptr));
    for (Str line; str_next_line(&rest, &line);) {
        Marks own = marks_of_line(a, &around, line);
        if (marks_any(&own, line))
            return true;
    }
    return false;
}

bool mask_is_near_secret(Arena *a, Span line)
{
    if (!line.source)
        return false;
    Marks around = marks_around(a, line);
    Str text = span_text(line);
    return text.len && marks_any(&around, (Str){text.ptr, text.len + 1});
}

typedef struct {
    Arena *arena;
    StrVec *secrets;
    size_t values_left;
    bool only_looked_up; /* the values files do not count */
} Taint;

static bool is_secret_at_source(Arena *a, Value value, const Lineage *path)
{
    if (value.kind == VALUE_BOOL || !value_truth(value))
        return false;
    if (key_holds_secret(path->as.step.key) || mask_is_secret(a, path->as.step.span))
        return true;
    /* A flag's own text is not kept, so its value is judged here. */
    Marks marks =
        scan_value(a, path->as.step.key, value.kind == VALUE_STRING ? value_str(value) : S(""));
    return marks_any(&marks, marks.text);
}

static bool is_tainted(Taint *t, Value value);

static bool has_tainted_input(Taint *t, const Lineage *call)
{
    const Output *output = call->as.call.output;
    bool tainted = false;
    if (function_has(call->as.call.function, TRAIT_GIVES_SECRET))
        return true;
    if (output) {
        for (size_t i = 0; i < output->segment_count; i++)
            if (output->segments[i].statement->kind == STATEMENT_PRINT)
                tainted |= is_tainted(t, output->segments[i].value);
        return tainted;
    }
    if (call->as.call.result.lineage)
        return is_tainted(t, call->as.call.result);
    for (size_t i = 0; i < call->as.call.count; i++)
        tainted |= is_tainted(t, call->as.call.args[i]);
    return tainted;
}

/* `bad token: x` holds its secret as it is, and the rest of it can be shown; base64 does not. */
static void list_secret(Taint *t, Str text, size_t first_input)
{
    for (size_t i = first_input; i < t->secrets->len; i++) {
        Str input = t->secrets->items[i];
        if (str_contains(text, str_trim(str_slice(input, 0, str_find_char(input, '\n')))))
            return;
    }
    VEC_PUSH(t->arena, t->secrets, text);
}

static bool is_tainted(Taint *t, Value value)
{
    if (!t->values_left)
        return true;
    t->values_left--;
    const Lineage *from = value.lineage;
    size_t first_input = t->secrets ? t->secrets->len : 0;
    bool tainted = false;
    if (value.kind == VALUE_MAP) {
        for (size_t i = 0; i < value.as.map->len; i++)
            tainted |= is_tainted(t, value.as.map->entries[i].value);
    } else if (from && from->kind == LINEAGE_CALL) {
        tainted = has_tainted_input(t, from);
    } else if (value.kind == VALUE_LIST) {
        for (size_t i = 0; i < value.len; i++)
            tainted |= is_tainted(t, value.as.items[i]);
    } else if (from && from->kind == LINEAGE_PATH) {
        tainted = !t->only_looked_up && is_secret_at_source(t->arena, value, from);
    } else if (from && from->kind == LINEAGE_LITERAL && !t->secrets) {
        /* Not for a list: the words of a message are literals too. */
        tainted = mask_is_secret(t->arena, from->as.literal->span);
    } else if (from && from->kind == LINEAGE_MEMBER) {
        tainted = is_tainted(t, (Value){.lineage = from->as.step.parent});
    }
    if (tainted && t->values_left && value.kind == VALUE_STRING && t->secrets)
        list_secret(t, value_str(value), first_input);
    return tainted;
}

void mask_trace_value(Arena *a, Value value, StrVec *secrets)
{
    is_tainted(&(Taint){a, secrets, TRACED_VALUES}, value);
}

void mask_trace_looked_up(Arena *a, const Output *output, StrVec *secrets)
{
    Taint taint = {a, secrets, TRACED_VALUES_OF_FILE, .only_looked_up = true};
    for (size_t i = 0; i < output->segment_count; i++)
        if (output->segments[i].statement->kind == STATEMENT_PRINT)
            is_tainted(&taint, output->segments[i].value);
}

/* Whether a word of rendered text comes from a secret. Of a value that is only partly hidden, such
 * as a script, the words that its own line shows are shown here too. */
static bool comes_from_secret(Arena *a, const Origin *origin, Str word)
{
    if (origin->transformer)
        return has_tainted_input(&(Taint){a, NULL, TRACED_VALUES}, origin->transformer);
    Str path = origin->value_path, key = str_drop(path, str_find_last_char(path, '.') + 1);
    if (!path.len || shape_is_empty_or_switch(word) || str_contains(key, word))
        return false;
    if (key_holds_secret(key))
        return true;
    if (!origin->value.source)
        return false;
    Marks source = scan_line(a, mask_window(origin->value));
    return marks_any(&source, source.text) && !str_contains(starred(a, &source), word);
}

/* A transformed byte can equal the one that it came from, so both ends of a word are traced. */
static bool is_traced_to_secret(Arena *a, Span word)
{
    Origin first, last;
    span_trace(word, a, &first);
    if (first.literal && first.template.end - first.template.start >= word.end - word.start)
        return false;
    span_trace(span_of(word.source, word.end - 1, word.end), a, &last);
    bool is_one_value =
        !first.transformer && !last.transformer && str_eq(first.value_path, last.value_path);
    return comes_from_secret(a, &first, span_text(word)) ||
           (!is_one_value && comes_from_secret(a, &last, span_text(word)));
}

static void mark_by_lineage(Arena *a, Span line, const Marks *marks)
{
    Str text = marks->text;
    /* `name: db` names an object, even if the value's key was `tlsSecret`. */
    YamlLine yaml = yaml_line_read(text);
    if (key_holds_name(yaml.key) && shape_is_harmless(yaml.value))
        return;
    for (size_t at = 0, end; at < text.len; at = MAX(end, at + 1)) {
        for (end = at; end < text.len && char_is_alnum(text.ptr[end]);)
            end++;
        if (end == at || marks_has(marks, text.ptr + at))
            continue;
        /* Past the limit, nothing is known to be harmless. */
        if (at < TRACED_BYTES &&
            !is_traced_to_secret(a, span_of(line.source, line.start + at, line.start + end)))
            continue;
        while (end < text.len && !char_is_alnum(text.ptr[end]) && !strchr(" \"',]}", text.ptr[end]))
            end++;
        marks_set(marks, str_slice(text, at, end), true);
    }
}

Str mask_line(Arena *a, Span line, Span also, StrVec *parts)
{
    if (line.start == line.end)
        return S("");
    Marks marks = scan_line(a, line);
    if (line.source->trace)
        mark_by_lineage(a, line, &marks);
    marks_set(&marks, span_text(also), true);
    for (Str rest = marks.text, part; parts && rest.len;)
        if (marks_next_run(&marks, &rest, &part))
            VEC_PUSH(a, parts, part);
    return starred(a, &marks);
}

Str mask_value_of_line(Arena *a, Str line)
{
    Marks marks = marks_new(a, line);
    YamlLine yaml = yaml_line_read(line);
    if (!shape_is_empty_or_switch(yaml.value))
        marks_set(&marks, yaml.value, true);
    return starred(a, &marks);
}

Str mask_file(Arena *a, Str text, const StrVec *secret_lines)
{
    Marks all = actions_scan(a, text).marks;
    Map also = {0};
    VEC_EACH (line, secret_lines)
        map_add(a, &also, *line);
    Buf out = {.arena = a};
    for (Str rest = text, line; str_next_line(&rest, &line);) {
        Marks own = marks_of_line(a, &all, line);
        buf_add(&out,
                map_has(&also, str_trim(line)) ? mask_value_of_line(a, line) : starred(a, &own));
        size_t end = (size_t)(line.ptr - text.ptr) + line.len;
        buf_add(&out, str_slice(text, end, text.len - rest.len));
    }
    return buf_str(&out);
}
