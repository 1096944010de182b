/* Writes a reading out, and walks it beside its schema to see what its moves have done. */
#include "search/fix/reading.h"

#include "base/core/buf.h"
#include "lint/engine.h"
#include "lint/schema/kind_schema.h"
#include "lint/schema/near_field.h"

typedef struct {
    const LineChange *changes;
    size_t line_count;
    Reading reading;
} Survey;

FoundLines reading_lines(Arena *a, Span document)
{
    FoundLines lines = {0};
    for (Str rest = span_text(document), text; str_next_line(&rest, &text);) {
        size_t start = (size_t)(text.ptr - document.source->text.ptr);
        FoundLine line = {span_of(document.source, start, start + text.len), yaml_line_read(text)};
        VEC_PUSH(a, &lines, line);
    }
    return lines;
}

static Str write_out(Arena *a, const FoundLines *lines, const LineChange *changes)
{
    Buf out = {.arena = a};
    for (size_t i = 0; i < lines->len; i++) {
        const FoundLine *line = &lines->items[i];
        size_t blanks = line->yaml.indent + changes[i].loses_dash;
        buf_repeat(&out, ' ', (size_t)MAX((long)blanks + changes[i].columns, 0));
        buf_add(&out, str_drop(span_text(line->span), blanks));
        buf_add_char(&out, '\n');
    }
    return buf_str(&out);
}

static int columns_moved(const Survey *s, const Pair *pair)
{
    if (!pair)
        return 0;
    size_t line = source_position(pair->key.span.source, pair->key.span.start).line - 1;
    return line < s->line_count ? s->changes[line].columns : 0;
}

/* Only the keys at the map's end are in doubt. Here `name` is plainly a label:
 *     labels:
 *      name: a
 *       app: a */
static bool swallows_field(const Survey *s, const Frame *map)
{
    for (size_t i = node_count(map->node); i-- > 0;) {
        const Pair *pair = node_pair_at(map->node, i);
        bool came_in = pair && columns_moved(s, pair) > columns_moved(s, map->pair);
        if (!came_in)
            return false;
        if (key_passes_for_field(map, node_text(&pair->key)))
            return true;
    }
    return false;
}

static void survey(Survey *s, const Frame *at)
{
    Reading *reading = &s->reading;
    SchemaType type = schema_type(at->schema);
    bool is_metadata = at->schema.shape == schema_of_metadata().shape;
    if (at->node->style == STYLE_BLOCK_SCALAR)
        reading->text_lines += str_count_char(node_text(at->node), '\n');
    if (type == SCHEMA_MAP)
        reading->swallows_field |= swallows_field(s, at);
    NODE_EACH_PAIR (pair, at->node) {
        Frame child = frame_of_pair(at, pair, schema_child(at->schema, node_text(&pair->key)));
        bool is_field = type == SCHEMA_STRUCT && schema_is_known(child.schema);
        if (!at->parent && str_is(node_text(&pair->key), "metadata"))
            child.schema = schema_of_metadata();
        reading->misfits += type == SCHEMA_MAP && node_is_null(&pair->value);
        reading->misfits += is_metadata && !is_field;
        reading->fields += is_field;
        survey(s, &child);
    }
    NODE_EACH_ITEM (item, at->node)
        survey(s, &(Frame){.parent = at, .node = item, .schema = schema_element(at->schema)});
}

Reading reading_make(const FixSubject *subject, Arena *a, const FoundLines *lines,
                     const LineChange *changes)
{
    Document *document = NEW(a, Document);
    document->text = source_span(source_new(a, (Str){0}, write_out(a, lines, changes)));
    /* The checks would go on to search for the cause of a syntax error, which is slow. */
    YamlError error;
    if (!yaml_load_all(a, document->text, &(YamlDocuments){0}, &error))
        return (Reading){.document = document};
    document_judge(subject, a, document);
    Survey s = {.changes = changes, .line_count = lines->len, .reading.document = document};
    Diags unused = {.arena = a};
    const Lint *lint = lint_new(subject->context, subject->release, &unused);
    VEC_EACH (object, &document->objects) {
        s.reading.misfits += !(*object)->name.len + !(*object)->kind.len;
        survey(&s, &(Frame){.node = (*object)->root, .schema = kind_schema(lint, *object).schema});
    }
    return s.reading;
}
