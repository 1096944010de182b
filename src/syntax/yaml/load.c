/* Feeds libyaml's events to the tree builder, with byte offsets in place of its marks. */
#include "syntax/yaml/load.h"

#include <stdlib.h>
#include <yaml.h>

#include "base/core/bytes.h"
#include "base/core/effort.h"
#include "base/core/guard.h"
#include "base/core/utf8.h"
#include "syntax/yaml/dialect.h"
#include "syntax/yaml/stray.h"
#include "syntax/yaml/tree.h"

const char yaml_reading[] = "reading YAML that is this dense, deep or full of aliases";

/* In steps of effort. Ordinary text pays for itself; only what is denser or deeper is charged. */
enum { COST_OF_START = 400, COST_OF_EVENT = 70, COST_OF_ALIASED_NODE = 40, PAID_BY_BYTE = 30 };
enum { PAID_AHEAD_BYTES = 4096 };

typedef enum { STEP_GO_ON, STEP_DONE, STEP_FAILED, STEP_READ_AGAIN } Step;

typedef struct {
    Arena *arena;
    Arena scratch;
    Reading reading;
    yaml_parser_t parser;
    yaml_event_t event;
    Tree tree;
    /* Marks count characters. Up to `ascii_end` those are bytes; after it, a cursor follows. */
    size_t ascii_end, cursor_character, cursor_byte;
    bool first_only;
    YamlDocuments *out;
    YamlError *error;
    YamlKeyCache *keys;
    uint64_t cost, charged, read; /* steps, those of them that are on the meter, and characters */
} Loader;

static void add_cost(Loader *l, uint64_t steps)
{
    l->cost += steps;
    l->read = MAX(l->read, l->parser.mark.index);
    uint64_t paid = l->charged + PAID_BY_BYTE * l->read;
    if (l->cost <= paid)
        return;
    l->charged += l->cost - paid;
    effort_spend(l->cost - paid, yaml_reading);
}

/* libyaml holds each %TAG directive against all the others, and against each tag. */
static uint64_t count_tag_directives(Str text)
{
    uint64_t count = 0;
    for (size_t at; (at = str_find_char(text, '%')) != STR_NONE;) {
        text = str_drop(text, at + 1);
        count += str_starts(text, S("TAG ")) || str_starts(text, S("TAG\t"));
    }
    return count;
}

static bool continues_character(Str text, size_t at)
{
    return at < text.len && (text.ptr[at] & 0xC0) == 0x80;
}

static size_t text_offset(Loader *l, yaml_mark_t mark)
{
    if (mark.index <= l->ascii_end)
        return mark.index;
    Str text = l->reading.text;
    for (; l->cursor_character < mark.index && l->cursor_byte < text.len; l->cursor_character++)
        while (continues_character(text, ++l->cursor_byte))
            ;
    for (; l->cursor_character > mark.index; l->cursor_character--)
        while (continues_character(text, --l->cursor_byte))
            ;
    return l->cursor_byte;
}

static uint32_t source_offset(const Loader *l, size_t offset)
{
    return l->reading.respellings.len ? reading_source_offset(&l->reading, offset)
                                      : l->reading.range.start + (uint32_t)offset;
}

static Span event_span(Loader *l)
{
    uint32_t start = source_offset(l, text_offset(l, l->event.start_mark));
    uint32_t end = source_offset(l, text_offset(l, l->event.end_mark));
    return (Span){l->reading.range.source, start, MAX(start, end)};
}

static Span point_at(const Loader *l, size_t offset)
{
    uint32_t start = source_offset(l, offset);
    return (Span){l->reading.range.source, start, MIN(start + 1, l->reading.range.end)};
}

static Str from_yaml(const yaml_char_t *text)
{
    return str_from((const char *)text);
}

/* Most scalars stand in the source as they are, and need no copy. */
static const char *scalar_text(Loader *l, const Node *node, Str value)
{
    Str written = str_drop(span_text(node->span), node->style == STYLE_QUOTED);
    if (value.len && written.len >= value.len && bytes_equal(written.ptr, value.ptr, value.len))
        return written.ptr;
    return value.len ? arena_copy(l->arena, value.ptr, value.len) : "";
}

static bool add_scalar(Loader *l)
{
    const __typeof__(l->event.data.scalar) *scalar = &l->event.data.scalar;
    Node *node = tree_next(&l->tree);
    node->span = event_span(l);
    node->len = (uint32_t)scalar->length;
    node->style = scalar->style == YAML_PLAIN_SCALAR_STYLE     ? STYLE_PLAIN
                  : scalar->style >= YAML_LITERAL_SCALAR_STYLE ? STYLE_BLOCK_SCALAR
                                                               : STYLE_QUOTED;
    node->text = scalar_text(l, node, (Str){(const char *)scalar->value, scalar->length});

    bool in_flow = tree_in_flow(&l->tree);
    if (in_flow || node->style == STYLE_QUOTED) {
        Span at;
        Str problem = dialect_refusal(&l->reading, node, in_flow, &at);
        if (problem.len)
            return tree_fail(&l->tree, at, problem);
    }
    return tree_scalar(&l->tree, from_yaml(scalar->tag), from_yaml(scalar->anchor));
}

static void open_collection(Loader *l, NodeKind kind, bool flow, const yaml_char_t *anchor)
{
    Node *node = tree_next(&l->tree);
    node->span = event_span(l);
    node->kind = kind;
    node->style = flow ? STYLE_FLOW : STYLE_PLAIN;
    tree_open(&l->tree, from_yaml(anchor));
}

static bool check_version(Loader *l)
{
    const yaml_version_directive_t *version = l->event.data.document_start.version_directive;
    return !version || version->minor == 1 ||
           tree_fail(&l->tree, event_span(l), S("found incompatible YAML document"));
}

static Step finish_document(Loader *l)
{
    add_cost(l, COST_OF_ALIASED_NODE * l->tree.aliased_nodes);
    YamlDocument document = tree_finish(&l->tree);
    if (l->first_only || !node_is_null(document.root))
        VEC_PUSH(l->arena, l->out, document);
    return l->first_only ? STEP_DONE : STEP_GO_ON;
}

static Step take_event(Loader *l)
{
    const yaml_event_t *event = &l->event;
    bool ok = true;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        ok = add_scalar(l);
        break;
    case YAML_MAPPING_START_EVENT:
        open_collection(l, NODE_MAP, event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE,
                        event->data.mapping_start.anchor);
        break;
    case YAML_SEQUENCE_START_EVENT:
        open_collection(l, NODE_LIST, event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE,
                        event->data.sequence_start.anchor);
        break;
    case YAML_MAPPING_END_EVENT:
    case YAML_SEQUENCE_END_EVENT:
        ok = tree_close(&l->tree, event_span(l).end);
        break;
    case YAML_ALIAS_EVENT:
        ok = tree_alias(&l->tree, event_span(l), from_yaml(event->data.alias.anchor));
        break;
    case YAML_DOCUMENT_START_EVENT:
        ok = check_version(l);
        break;
    case YAML_DOCUMENT_END_EVENT:
        return finish_document(l);
    case YAML_STREAM_START_EVENT:
        break;
    default:
        return STEP_DONE;
    }
    if (!ok)
        *l->error = (YamlError){l->tree.problem, l->tree.problem_at, .document = l->reading.range};
    return ok ? STEP_GO_ON : STEP_FAILED;
}

static Step take_parser_error(Loader *l)
{
    const yaml_parser_t *parser = &l->parser;
    /* Some of libyaml's allocations fail without a word. */
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        guard_out_of_memory();
    Str problem = str_from(parser->problem);
    size_t context_at = text_offset(l, parser->context_mark);
    size_t problem_at = parser->error == YAML_READER_ERROR ? parser->problem_offset
                                                           : text_offset(l, parser->problem_mark);
    *l->error =
        (YamlError){problem, point_at(l, problem_at), str_from(parser->context),
                    parser->context ? point_at(l, context_at) : (Span){0}, l->reading.range};
    return reading_respell(&l->scratch, &l->reading, problem, context_at, problem_at)
               ? STEP_READ_AGAIN
               : STEP_FAILED;
}

/* As yaml_event_delete, which spends most of its time on clearing the event. */
static void drop_event(yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT && !event->data.scalar.anchor && !event->data.scalar.tag)
        free(event->data.scalar.value);
    else if (event->type != YAML_MAPPING_END_EVENT && event->type != YAML_SEQUENCE_END_EVENT)
        yaml_event_delete(event);
    event->type = YAML_NO_EVENT;
}

static Step read_text(Loader *l)
{
    Str text = l->reading.text;
    l->tree = (Tree){l->arena, &l->scratch, .keys = l->keys};
    l->ascii_end = l->cursor_character = l->cursor_byte = utf8_count_ascii(text);
    yaml_parser_delete(&l->parser);
    if (!yaml_parser_initialize(&l->parser)) {
        l->parser = (yaml_parser_t){0};
        guard_out_of_memory();
    }
    yaml_parser_set_input_string(&l->parser, (const unsigned char *)text.ptr, text.len);
    yaml_parser_set_encoding(&l->parser, YAML_UTF8_ENCODING);

    uint64_t tags = count_tag_directives(text);
    add_cost(l, COST_OF_START + tags * tags + (l->reading.attempts ? 4 * text.len : 0));
    Step step = STEP_GO_ON;
    while (step == STEP_GO_ON) {
        step = yaml_parser_parse(&l->parser, &l->event) ? take_event(l) : take_parser_error(l);
        /* For each token, libyaml's scanner looks at every bracket that is open. */
        add_cost(l, COST_OF_EVENT + tags + 2 * (uint64_t)l->parser.flow_level);
        drop_event(&l->event);
    }
    return step;
}

static void release_loader(void *argument)
{
    Loader *l = argument;
    yaml_event_delete(&l->event);
    yaml_parser_delete(&l->parser);
    arena_release(&l->scratch);
}

static bool load(Arena *a, Span range, bool first_only, YamlKeyCache *keys, YamlDocuments *out,
                 YamlError *error)
{
    Loader loader = {a,   .reading = reading_start(range), .first_only = first_only, out, error,
                     keys};
    size_t before = out->len;
    loader.read = MIN(range.end - range.start, PAID_AHEAD_BYTES);
    GuardCleanup cleanup;
    Step step;
    guard_push(&cleanup, release_loader, &loader);
    if (range.source) {
        cleanup.file = range.source->path.ptr;
        cleanup.file_len = range.source->path.len;
    }
    while ((step = read_text(&loader)) == STEP_READ_AGAIN)
        out->len = before;
    guard_pop(&cleanup);
    return step == STEP_DONE;
}

bool yaml_load_all(Arena *a, Span range, YamlDocuments *out, YamlError *error)
{
    return load(a, range, false, NULL, out, error);
}

bool yaml_load_more(Arena *a, Span range, YamlKeyCache *keys, YamlDocuments *out, YamlError *error)
{
    return load(a, range, false, keys, out, error);
}

bool yaml_load_first(Arena *a, Span range, YamlDocument *out, YamlError *error)
{
    YamlDocument first;
    YamlDocuments documents = {&first, 0, 1};
    if (!load(a, range, true, NULL, &documents, error))
        return false;
    if (documents.len == 0) {
        Node *empty = NEW(a, Node);
        empty->span = span_of(range.source, range.start, range.start);
        first = (YamlDocument){empty, empty->span};
    }
    *out = first;
    return true;
}

const Node *yaml_load(Arena *a, const Source *source, YamlError *error)
{
    YamlDocument document;
    return yaml_load_first(a, source_span(source), &document, error) ? document.root : NULL;
}

/* Such a key reads as text, and the parser stumbles only over the next one. */
static bool follows_no_break_space(Span at)
{
    Span line = source_line_at(at.source, at.start);
    line.start = source_line_at(at.source, line.start - (line.start > 0)).start;
    return str_contains(span_text(line), S(":\xC2\xA0"));
}

Str yaml_error_cause(const YamlError *error)
{
    StrayKind stray = yaml_find_stray_line(error->document, error->at.start).kind;
    if (stray == STRAY_CONFLICT_MARKER)
        return S("the file has the markers of a merge conflict that was never resolved");
    if (stray == STRAY_COMMAND)
        return S("a shell's prompt or command was pasted along with the YAML");
    if (str_contains(error->problem, S("UTF-8")))
        return S("this is not UTF-8; save the file as UTF-8, comments included");
    if (str_starts(str_drop(error->at.source->text, error->at.start), S("\t")))
        return S("YAML is indented with spaces, and this is a tab");
    if (str_starts(str_drop(error->at.source->text, error->at.start), S("```")))
        return S("this is a Markdown fence, and no part of the YAML");
    if (follows_no_break_space(error->at))
        return S("on this line or the one above, a `:` has a no-break space (U+00A0) after it");
    return error->problem;
}

Str yaml_error_text(Arena *a, const YamlError *error)
{
    const Source *source = error->at.source;
    Str cause = yaml_error_cause(error);
    Position at = source_position(source, error->at.start);
    return str_format(a, "%.*s:%u:%u: %.*s", STR_ARG(source->path), at.line, at.column,
                      STR_ARG(cause));
}
