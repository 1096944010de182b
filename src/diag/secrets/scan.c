/* Decides how much is at risk on each line. That takes two passes, since the `kind` of a Secret and
 * the `name` of a variable may stand below the value. */
#include "diag/secrets/scan.h"

#include "diag/secrets/line.h"
#include "diag/secrets/names.h"
#include "syntax/yaml/nesting.h"

typedef struct {
    bool starts_secret;          /* the map that starts here has `kind: Secret` */
    bool starts_secret_variable; /* or `name: DB_PASSWORD` */
    uint8_t in_item, in_key;     /* the Risk below its dash, and below its key */
} LineFacts;

typedef struct {
    Arena *arena;
    LineScan words;
    LineFacts *lines;
    const YamlLevel *level;
    bool has_version, has_kind, has_metadata; /* at the top */
    bool below_secret_name; /* a `value` on this line is secret, however it is indented */
    bool in_secret_generator;
} Document;

/* A tab is a fault, but was meant as indentation. */
static YamlLine read_line(Str text)
{
    YamlLine line = yaml_line_read(text);
    line.indent = text.len - str_trim_left(str_drop(text, line.indent)).len;
    return line;
}

Str scan_bare_value(const YamlLine *line)
{
    Str value = str_trim_right(str_slice(line->value, 0, str_find(line->value, S(" #"))));
    value = str_strip_suffix(value, S(","));
    bool is_quoted = value.len >= 2 && (value.ptr[0] == '"' || value.ptr[0] == '\'');
    return is_quoted ? str_slice(value, 1, value.len - 1) : value;
}

static bool names_secret_variable(const YamlLine *line)
{
    return entry_names_secret(line->key, scan_bare_value(line));
}

static void learn_line(Document *d, Str text, size_t number)
{
    YamlLine line = read_line(text);
    if (str_contains(text, S("\"Secret\"")) && str_contains(text, S("\"kind\"")))
        d->words.in_flow_secret |= !str_is(scan_bare_value(&line), "Secret");
    d->level = yaml_level_enter(d->arena, d->level, &line, number);
    if (!line.key.len)
        return;
    LineFacts *map = &d->lines[d->level->first_line];
    map->starts_secret |= str_is(line.key, "kind") && str_is(scan_bare_value(&line), "Secret");
    map->starts_secret_variable |= names_secret_variable(&line);
    if (!d->level->outer) {
        d->has_version |= str_is(line.key, "apiVersion");
        d->has_kind |= str_is(line.key, "kind");
        d->has_metadata |= str_is(line.key, "metadata");
    }
}

static bool holds_secret(const Document *d, const YamlLine *line)
{
    const LineFacts *map = &d->lines[d->level->first_line];
    if (str_is(line->key, "stringData"))
        return true;
    if (str_is(line->key, "value"))
        return map->starts_secret_variable || d->below_secret_name;
    if (str_is(line->key, "data"))
        return map->starts_secret || d->words.in_flow_secret;
    /* A misspelt `data`, or a mis-indented entry that has left it, is still a secret. */
    if (map->starts_secret && line->indent == 0)
        return !STR_IN(line->key, "apiVersion", "kind", "type", "immutable", "metadata", "name",
                       "namespace", "labels", "annotations");
    return line->value.len && key_holds_secret(line->key);
}

/* A document that is no object is a values file, a helper or a Dockerfile: settings throughout. */
static Risk risk_below(const Document *d, const YamlLevel *level)
{
    if (level)
        return level->is_item ? d->lines[level->line].in_item : d->lines[level->line].in_key;
    bool is_object = d->has_version || (d->has_kind && d->has_metadata);
    return is_object ? RISK_LOW : RISK_HIGH;
}

/* Whether the key above makes a secret of a line that would only be at risk:
 *     password:            credentials:
 *       letmein              db: letmein */
static bool is_secret_by_parent(const YamlLevel *parent, const YamlLine *line)
{
    if (!parent || parent->is_item)
        return false;
    if (!line->key.len)
        return key_holds_secret(parent->key) && !str_starts(line->value, S("}"));
    return line->value.len && !line->item && key_groups_secrets(parent->key) &&
           !key_holds_name(line->key);
}

/* `{{ toYaml .x | indent 2 }}` may stand at the margin, and still fills the open key. */
static const YamlLevel *parent_of(const Document *d, const YamlLine *line)
{
    bool indents_itself = !line->key.len && str_starts(line->value, S("{{")) &&
                          str_contains(line->value, S("indent "));
    if (indents_itself && d->level)
        return d->level->has_value && !d->level->opens_text ? d->level->outer : d->level;
    return yaml_level_parent(d->level, line->indent, line->item);
}

/* These instructions of a Dockerfile hold only names of images, stages, files and users. */
static bool is_naming_instruction(Str text)
{
    Str word;
    return str_next_word(&text, &word) && STR_IN(word, "FROM", "COPY", "WORKDIR", "USER");
}

/* `- user=letmein` below `secretGenerator`, also where a slip has taken it out of `literals`. */
static void mark_generated_secret(const Document *d, Str text)
{
    size_t sign = str_find_char(text, '=');
    if (sign != STR_NONE && !str_is(yaml_level_key(d->level), "files"))
        marks_set(d->words.marks, str_drop(text, sign + 1), true);
}

/* A kustomization needs no `apiVersion`, and then looks like a values file. Its lists of files and
 * folders hold only names all the same. */
static bool is_listed_path(const YamlLevel *parent, const YamlLine *line)
{
    if (!parent || parent->outer || !line->item || line->key.len)
        return false;
    return STR_IN(parent->key, "resources", "bases", "components");
}

static void mark_line(Document *d, Str text, size_t number)
{
    YamlLine line = read_line(text);
    const YamlLevel *parent = parent_of(d, &line);
    Risk inherited = risk_below(d, parent), risk = inherited;
    d->level = yaml_level_enter(d->arena, d->level, &line, number);
    bool is_announced_text = line.item && d->words.secret_follows && yaml_line_opens_text(&line);
    if (is_announced_text || (line.key.len && holds_secret(d, &line)) ||
        (risk == RISK_HIGH && is_secret_by_parent(parent, &line)))
        risk = MAX(risk, RISK_SECRET);
    else if (line_key_is_risky(line.key))
        risk = MAX(risk, RISK_HIGH);
    else if (parent ? is_listed_path(parent, &line) : is_naming_instruction(text))
        risk = RISK_LOW;
    if (line.key.len)
        d->below_secret_name = names_secret_variable(&line);

    Risk below = risk == RISK_SECRET && yaml_line_opens_text(&line) ? RISK_SECRET_TEXT : risk;
    d->lines[number].in_key = (uint8_t)below;
    d->lines[number].in_item = (uint8_t)(line.key.len ? inherited : below);
    line_mark(&d->words, text, &line, risk);
    if (line.key.len && !line.item && line.indent == 0)
        d->in_secret_generator = str_is(line.key, "secretGenerator");
    if (d->in_secret_generator)
        mark_generated_secret(d, text);
}

static void each_line(Document *d, Str rest, void (*visit)(Document *, Str, size_t))
{
    arena_reset(d->arena);
    d->level = NULL;
    Str line;
    for (size_t number = 0; str_next_line(&rest, &line); number++)
        if (line.len)
            visit(d, line, number);
}

size_t scan_document_end(Str text)
{
    for (size_t at = 0, next; (next = str_find(str_drop(text, at), S("\n---"))) != STR_NONE;) {
        at += next + 1;
        if (yaml_starts_document(str_drop(text, at)))
            return at;
    }
    return text.len;
}

Marks scan_text(Arena *a, Str text)
{
    Marks marks = marks_new(a, text);
    Arena *levels = arena_child(a);
    while (text.len) {
        Str document = str_slice(text, 0, scan_document_end(text));
        Document d = {.arena = levels,
                      .words = {&marks},
                      .lines = NEW_ARRAY(a, LineFacts, str_count_char(document, '\n') + 1)};
        each_line(&d, document, learn_line);
        each_line(&d, document, mark_line);
        text = str_drop(text, document.len);
    }
    arena_release(levels);
    return marks;
}

Marks scan_value(Arena *a, Str key, Str text)
{
    Marks marks = marks_new(a, text);
    LineScan words = {&marks};
    Risk risk = key_holds_name(key) ? RISK_LOW : RISK_HIGH;
    if (key_holds_secret(key))
        risk = RISK_SECRET_TEXT;
    for (Str line; str_next_line(&text, &line);) {
        YamlLine yaml = read_line(line);
        line_mark(&words, line, &yaml, risk);
    }
    return marks;
}
