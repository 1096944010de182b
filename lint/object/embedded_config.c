/* A file in a ConfigMap or Secret that its name says is YAML or JSON, and that is not. */
#include "base/core/encoding.h"
#include "lint/check.h"
#include "template/marshal/codec.h"

enum { EMBEDDED_BYTE_LIMIT = 64 << 10 }; /* longer ones are dashboards, which a program wrote */

typedef struct {
    const Node *key, *value;
    Str text;
    bool is_encoded; /* `value` is in base64 */
} Embedded;

/* Where a place in the file's text is in the manifest. Only a `|` block keeps its lines. */
static Span place_in(const Embedded *file, Span inner)
{
    Span block = file->value->span;
    if (!inner.source || file->is_encoded || file->value->style != STYLE_BLOCK_SCALAR ||
        !str_starts(span_text(block), S("|")))
        return file->key->span;
    Str text = inner.source->text, rest = span_text(block), line = {0};
    size_t last = str_trim_right(text).len, offset = MIN(inner.start, last ? last - 1 : 0);
    size_t lines = str_count_char(str_slice(text, 0, offset), '\n');
    for (size_t i = 0; i < lines + 2; i++)
        if (!str_next_line(&rest, &line))
            return file->key->span;
    size_t end = (size_t)(line.ptr - block.source->text.ptr) + line.len;
    size_t to_end = source_line_at(inner.source, (uint32_t)offset).end - offset;
    return to_end && to_end <= line.len ? span_of(block.source, end - to_end, end)
                                        : file->key->span;
}

static bool is_templates_own_text(Lint *lint, Span at)
{
    Origin origin;
    return span_trace(at, lint->arena, &origin) && origin.literal;
}

static void report_duplicates(Lint *lint, const Embedded *file, const YamlDocument *document)
{
    for (size_t i = 0; i < document->duplicate_count; i++) {
        const YamlDuplicate *duplicate = &document->duplicates[i];
        if (node_equal(&duplicate->lost.value, &duplicate->kept.value))
            continue;
        Span kept = place_in(file, duplicate->kept.key.span),
             lost = place_in(file, duplicate->lost.key.span);
        Diag *d = lint_report(
            lint, kept,
            "%.*s sets %.*s twice in one map, so its reader drops one or refuses the file",
            STR_ARG(node_text(file->key)), STR_ARG(lint_quote(lint, &duplicate->kept.key)));
        diag_label(d, lost, "first set here");
        diag_help(
            d,
            "merge the two under one key; if a `range` repeats it, write the key before the loop");
        if (is_templates_own_text(lint, kept) && is_templates_own_text(lint, lost))
            d->blame = BLAME_TEMPLATE;
        return;
    }
}

static void check_yaml(Lint *lint, const Embedded *file)
{
    const Source *source = source_new(lint->arena, node_text(file->key), file->text);
    YamlDocuments documents = {0};
    YamlError error;
    if (!yaml_load_all(lint->arena, source_span(source), &documents, &error)) {
        lint_report(lint, place_in(file, error.at), "%.*s is not valid YAML: %.*s",
                    STR_ARG(source->path), STR_ARG(error.problem));
        return;
    }
    VEC_EACH (document, &documents)
        report_duplicates(lint, file, document);
}

static void check_json(Lint *lint, const Embedded *file)
{
    Arena *a = lint->arena;
    Str text = file->text, name = node_text(file->key), why;
    Value value, inner;
    bool is_json = codec_from_json(a, text, &value, &why);
    if (is_json && value.kind == VALUE_STRING &&
        codec_from_json(a, value_str(value), &inner, &why) && inner.kind == VALUE_MAP) {
        Diag *d = lint_report(lint, file->key->span,
                              "%.*s is one quoted string, and not the object that is written in it",
                              STR_ARG(name));
        diag_help(d, "the text is JSON already: print it without `toJson`");
        return;
    }
    /* JSON is YAML too, and that parser has places, and sees repeated keys. */
    YamlDocument document;
    YamlError error = {0};
    bool is_yaml = yaml_load_first(a, source_span(source_new(a, name, text)), &document, &error);
    /* Many readers take comments, or one document after another. */
    bool is_dialect = str_contains(text, S(" //")) || str_contains(text, S("\n//")) ||
                      str_starts(text, S("//")) || str_contains(text, S("/* ")) ||
                      str_contains(text, S("}\n{"));
    if (is_json && is_yaml)
        report_duplicates(lint, file, &document);
    else if (!is_json && !is_dialect)
        lint_report(lint, place_in(file, error.at), "%.*s is not valid JSON", STR_ARG(name));
}

/* Some program fills these in before the file is read. */
static bool is_template(Str text)
{
    static const char *const marks[] = {"{{", "{%", "<%", "${", "$(", "%{"};
    for (size_t i = 0; i < COUNT(marks); i++)
        if (str_contains(text, str_from(marks[i])))
            return true;
    return false;
}

static void check_files(Lint *lint, const Node *files, bool is_encoded)
{
    NODE_EACH_PAIR (file, files) {
        Str name = node_text(&file->key), text = node_text(&file->value);
        bool is_yaml = str_ends(name, S(".yaml")) || str_ends(name, S(".yml"));
        if (!is_yaml && !str_ends(name, S(".json")))
            continue;
        if (!node_is_string(&file->value) || text.len > EMBEDDED_BYTE_LIMIT)
            continue;
        size_t bad_offset;
        if (is_encoded && !base64_decode(lint->arena, text, &text, &bad_offset))
            continue;
        if (!str_trim(text).len || is_template(text))
            continue;
        Embedded embedded = {&file->key, &file->value, text, is_encoded};
        if (is_yaml)
            check_yaml(lint, &embedded);
        else
            check_json(lint, &embedded);
    }
}

static void visit(Lint *lint, const Object *object)
{
    bool is_secret = object_is(object, "", "Secret");
    if ((!is_secret && !object_is(object, "", "ConfigMap")) || object->live)
        return;
    check_files(lint, node_get(object->root, "data"), is_secret);
    if (is_secret)
        check_files(lint, node_get(object->root, "stringData"), false);
}

const Check check_embedded_config = {
    .id = "embedded-config",
    .severity = SEVERITY_WARNING,
    .reads_embedded_text = true,
    .summary = "a YAML or JSON file in a ConfigMap or Secret does not parse, or repeats a key",
    .why = "To Kubernetes the file is only text, so the install succeeds and the program then "
           "fails to start, or loses a setting. This reads keys that end in .yaml, .yml or .json, "
           "up to 64 KiB. It leaves out text with placeholders such as `${X}` or `{{ x }}`.",
    .bad = "data:\n  app.json: '{\"port\": 80,}'",
    .good = "data:\n  app.json: '{\"port\": 80}'",
    .help = "mend the text; in a template, give values to `quote` or `toJson`",
    .on_object = visit,
};
