/* Finds examples of a value in the files that come with a chart. */
#include "search/branches/values/examples.h"

#include "base/core/buf.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "template/marshal/codec.h"

typedef VEC(uint32_t) Offsets;

typedef struct {
    bool is_comment;
    size_t margin; /* the column of `text`, not counting the comment's marks and one space */
    Str text;
    size_t next; /* the offset of the next line */
} Line;

static Line line_at(Str file, size_t offset)
{
    Str rest = str_drop(file, offset), text = {0};
    str_next_line(&rest, &text);
    Line line = {.next = file.len - rest.len, .margin = str_leading(text, ' ')};
    text = str_drop(text, line.margin);
    size_t marks = str_leading(text, '#');
    size_t spaces = str_leading(str_drop(text, marks), ' ');
    line.is_comment = marks > 0;
    line.margin += spaces ? spaces - 1 : 0;
    line.text = str_trim_right(str_drop(text, marks + spaces));
    return line;
}

/* Empty for prose. */
static Str key_of(Str text)
{
    size_t end = 0;
    while (end < text.len && (char_is_alnum(text.ptr[end]) || strchr("._/-\"", text.ptr[end])))
        end++;
    Str key = str_slice(text, 0, end), rest = str_drop(text, end);
    if (!str_is(rest, ":") && !str_starts(rest, S(": ")))
        return (Str){0};
    return STR_IN(key, "ref", "Ref", "REF", "e.g", "e.g.", "E.g", "E.g.", "Example", "example",
                  "Examples", "See", "see", "Note", "NOTE", "TODO", "WARNING")
               ? (Str){0}
               : key;
}

void examples_index(Arena *a, ValuesDocs *scope)
{
    Str file = scope->source ? scope->source->text : (Str){0};
    for (size_t offset = 0; offset < file.len;) {
        Line line = line_at(file, offset);
        Str key = line.is_comment ? key_of(str_strip_prefix(line.text, S("- "))) : (Str){0};
        if (key.len) {
            MapEntry *entry = map_entry(a, &scope->commented_keys, key);
            if (!entry->value)
                entry->value = NEW(a, Offsets);
            VEC_PUSH(a, (Offsets *)entry->value, (uint32_t)offset);
        }
        offset = line.next;
    }
}

/* Reads the comment lines from `offset` as YAML: the first one's value if `one_key`, else all that
 * stand at its margin. */
static Value read_comment(Arena *a, Str file, size_t offset, bool one_key)
{
    Buf yaml = {.arena = a};
    Line first = line_at(file, offset), line = first;
    for (size_t count = 0; line.is_comment && line.text.len && count < EXAMPLE_MAX_LINES; count++) {
        bool is_item = str_starts(line.text, S("- "));
        bool continues =
            is_item || (!one_key && key_of(line.text).len && !str_starts(first.text, S("- ")));
        if (line.margin < first.margin || (count && line.margin == first.margin && !continues))
            break;
        buf_repeat(&yaml, ' ', line.margin - first.margin);
        buf_add(&yaml, line.text);
        buf_add_char(&yaml, '\n');
        line = line_at(file, line.next);
    }
    Value value;
    Str error;
    if (!codec_from_yaml(a, buf_str(&yaml), &value, &error))
        return value_nil();
    if (!one_key)
        return value;
    return value.kind == VALUE_MAP && value.as.map->len == 1 ? value.as.map->entries[0].value
                                                             : value_nil();
}

/* `key: {}` followed by its commented-out content. */
static Value comment_below(Arena *a, Str file, size_t key_line)
{
    Line key = line_at(file, key_line), below = line_at(file, key.next);
    for (int skipped = 0; skipped < 3 && below.is_comment; skipped++) {
        bool is_item = str_starts(below.text, S("- ")) && below.margin >= key.margin;
        if (is_item || (key_of(below.text).len && below.margin > key.margin))
            return read_comment(a, file, key.next, false);
        if (below.margin <= key.margin)
            break;
        key.next = below.next;
        below = line_at(file, key.next);
    }
    return value_nil();
}

/* The comments that touch a key's line; with `inside`, also all that its block holds. */
static Span comments_around(const Source *source, size_t key_line, bool inside)
{
    Str file = source->text;
    Line key = line_at(file, key_line);
    size_t start = key_line, end = key.next;
    while (start && line_at(file, str_line_start(file, start - 1)).is_comment)
        start = str_line_start(file, start - 1);
    while (end < file.len) {
        Line line = line_at(file, end);
        if (!line.is_comment && !(inside && (!line.text.len || line.margin > key.margin)))
            break;
        end = line.next;
    }
    return span_of(source, start, end);
}

static bool find_key_line(const Subject *subject, const ValuesDocs *scope, KeyPath path,
                          size_t *line)
{
    const Value *value = keypath_find(&subject->values, path);
    const Lineage *place = value ? lineage_path(value->lineage) : NULL;
    if (!place || place->as.step.key_span.source != scope->source)
        return false;
    *line = str_line_start(scope->source->text, place->as.step.key_span.start);
    return true;
}

/* The comments that read `key:` and belong to the value: those around its line, or if it has none,
 * those in its parent's block. */
static Offsets find_mentions(const Subject *subject, Arena *a, const ValuesDocs *scope,
                             KeyPath path)
{
    const Offsets *all = map_get(&scope->commented_keys, keypath_name(path));
    Span range = source_span(scope->source);
    Offsets found = {0};
    size_t line;
    bool anywhere = false;
    if (!all)
        return found;
    if (find_key_line(subject, scope, path, &line))
        range = comments_around(scope->source, line, false);
    else if (find_key_line(subject, scope, keypath_parent(path), &line))
        range = comments_around(scope->source, line, true);
    else if (keypath_parent(path).len == scope->prefix.len)
        anywhere = true;
    else
        return found;
    VEC_EACH (offset, all) {
        Line mention = line_at(scope->source->text, *offset);
        if (*offset >= range.start && *offset < range.end && !str_starts(mention.text, S("- ")) &&
            (!anywhere || mention.margin == 0))
            VEC_PUSH(a, &found, *offset);
    }
    return found;
}

bool examples_mention(const Subject *subject, Arena *a, KeyPath path)
{
    const ValuesDocs *scope = subject_scope(subject, path);
    return keypath_find(&subject->values, path) ||
           examples_schema(subject, path).kind == VALUE_MAP ||
           (scope && scope->source && find_mentions(subject, a, scope, path).len);
}

/* Below `extraObjects: []`, an example may start with `# extraObjects:` once more. */
static Value without_own_key(Value example, Str key)
{
    bool repeats_key = example.kind == VALUE_MAP && example.as.map->len == 1 &&
                       str_eq(example.as.map->entries[0].key, key);
    return repeats_key ? example.as.map->entries[0].value : example;
}

Value examples_comment(const Subject *subject, Arena *a, KeyPath path)
{
    const ValuesDocs *scope = subject_scope(subject, path);
    Value value = value_nil();
    size_t line;
    if (!scope || !scope->source || keypath_enters_list(path))
        return value;
    if (find_key_line(subject, scope, path, &line))
        value = without_own_key(comment_below(a, scope->source->text, line), keypath_name(path));
    Offsets mentions = find_mentions(subject, a, scope, path);
    VEC_EACH (offset, &mentions)
        if (!value_truth(value))
            value = read_comment(a, scope->source->text, *offset, true);
    return value;
}

static void add_sample(Arena *a, ValuesDocs *scope, Str text)
{
    Value value;
    Str error;
    if (scope->samples.len < EXAMPLE_MAX_FILES && text.len <= EXAMPLE_MAX_FILE_BYTES &&
        codec_from_yaml(a, text, &value, &error))
        VEC_PUSH(a, &scope->samples, value);
}

static bool is_sample(Str name)
{
    return (str_starts(name, S("ci/")) || str_starts(name, S("values-"))) &&
           (path_has_extension(name, ".yaml") || path_has_extension(name, ".yml"));
}

/* A .helmignore often hides these files, so a folder is listed anew. */
static void add_samples_in(Arena *a, ValuesDocs *scope, Str chart, Str folder, Str tree)
{
    DirEntries entries = {0};
    Str text, why;
    if (file_is_inside(a, path_join(a, chart, folder), tree))
        dir_list(a, path_join(a, chart, folder), &entries, &why);
    VEC_EACH (entry, &entries) {
        Str name = path_join(a, folder, entry->name), path = path_join(a, chart, name);
        if (is_sample(name) && scope->samples.len < EXAMPLE_MAX_FILES &&
            file_is_inside(a, path, tree) &&
            file_read(a, path, EXAMPLE_MAX_FILE_BYTES, &text, &why))
            add_sample(a, scope, text);
    }
}

void examples_load_samples(Arena *a, ValuesDocs *scope, const Chart *chart, Str tree)
{
    if (!chart->unpacked) {
        add_samples_in(a, scope, chart->path, S("ci"), tree);
        add_samples_in(a, scope, chart->path, S("."), tree);
    }
    VEC_EACH (file, &chart->files)
        if (chart->unpacked && is_sample(file->name))
            add_sample(a, scope, file->bytes);
}

Value examples_sample(const Subject *subject, KeyPath path)
{
    if (subject->scopes.len)
        VEC_EACH (sample, &subject->scopes.items[0].samples) {
            const Value *value = keypath_find(sample, path);
            if (value && value_truth(*value))
                return *value;
        }
    return value_nil();
}

static Value member(Value map, Str key)
{
    const Value *value = map.kind == VALUE_MAP ? value_map_get(map.as.map, key) : NULL;
    return value ? *value : value_nil();
}

Value examples_keyword(Value schema, const char *keyword)
{
    return member(schema, str_from(keyword));
}

static Value follow_references(const JsonSchema *root, Value schema)
{
    for (int hops = 0; hops < 8 && schema.kind == VALUE_MAP; hops++) {
        Value target = json_schema_follow(root, schema);
        if (target.kind != VALUE_MAP)
            break;
        schema = target;
    }
    return schema;
}

static Value schema_step(const JsonSchema *root, Value schema, PathStep step, int depth)
{
    static const char *const combiners[] = {"allOf", "anyOf", "oneOf"};
    schema = follow_references(root, schema);
    Value found = step.index >= 0 ? examples_keyword(schema, "items")
                                  : member(examples_keyword(schema, "properties"), step.key);
    for (size_t i = 0; found.kind != VALUE_MAP && depth < 3 && i < COUNT(combiners); i++) {
        Value parts = examples_keyword(schema, combiners[i]);
        for (size_t n = 0; parts.kind == VALUE_LIST && n < parts.len && found.kind != VALUE_MAP;
             n++)
            found = schema_step(root, parts.as.items[n], step, depth + 1);
    }
    if (found.kind != VALUE_MAP && step.index < 0)
        found = examples_keyword(schema, "additionalProperties");
    return found.kind == VALUE_MAP ? follow_references(root, found) : value_nil();
}

Value examples_schema(const Subject *subject, KeyPath path)
{
    const ValuesDocs *scope = subject_scope(subject, path);
    if (!scope || !scope->schema)
        return value_nil();
    Value schema = json_schema_root(scope->schema);
    path = str_drop(path, scope->prefix.len);
    for (PathStep step; schema.kind == VALUE_MAP && keypath_next(&path, &step);)
        schema = schema_step(scope->schema, schema, step, 0);
    return schema;
}

bool examples_schema_allows(const Subject *subject, Arena *a, KeyPath path, Value value)
{
    Value schema = examples_schema(subject, path);
    return schema.kind != VALUE_MAP ||
           json_schema_fits_shape(subject_scope(subject, path)->schema, a, schema, value);
}
