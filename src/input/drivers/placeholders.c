/* The rules run on the text as it is, and their complaints show which capitals are out of place. */
#include "input/drivers/placeholders.h"

#include "base/core/effort.h"
#include "input/discover/classify.h"
#include "invocation/surroundings.h"
#include "kube/placeholder.h"
#include "lint/check.h"
#include "syntax/yaml/nesting.h"

Str placeholders_make_parsable(Arena *a, Str text)
{
    char *copy = NULL;
    YamlText block = {0};
    for (Str rest = text, line; str_next_line(&rest, &line);) {
        YamlLine yaml = yaml_line_read(line);
        if (!str_trim(line).len || yaml_text_takes(&block, &yaml))
            continue;
        /* One that is alone on its line may bring any number of keys. */
        bool is_value = yaml.key.len || yaml.item;
        if (!is_value || !placeholder_starts_with_slot(yaml.value))
            continue;
        copy = copy ? copy : (char *)str_copy(a, text).ptr;
        char *slot = copy + (yaml.value.ptr - text.ptr);
        slot[0] = '$';
        slot[1] = '_';
    }
    return copy ? (Str){copy, text.len} : text;
}

static void list_file(Report *report, Str path)
{
    report_unchecked(report, path,
                     "it has placeholders; fill them in and pipe the result to `preflight lint -`");
}

/* On stdin, every tool has had its turn. */
static bool may_be_filled_in(const Source *source)
{
    return source && !str_is(source->path, "-");
}

/* ${IMAGE} is replaced as text, and nothing else changes. Capitals with no mark around them are
 * for a program that parses the object, and such a program may add to it as well. */
static bool is_for_a_program(Str value)
{
    return placeholder_is_capitals(value) && !str_starts(value, S("__"));
}

/* An object that only tells its installer what to remove, with an annotation such as
 * `example.com/delete: "true"`, needs nothing but its name. */
static bool is_tombstone(const Object *object)
{
    const Node *annotations = node_at(object->root, "metadata.annotations");
    NODE_EACH_PAIR (pair, annotations)
        if (str_ends(node_text(&pair->key), S("/delete")) &&
            str_is(node_text(&pair->value), "true"))
            return true;
    return false;
}

void placeholders_mark_asset(Object *object, Report *report)
{
    object->partial |= is_tombstone(object);
    if (!may_be_filled_in(object->document.source) || object->helm_source.len)
        return;
    bool is_asset = is_for_a_program(object->name) || is_for_a_program(object->namespace);
    for (size_t i = 0; object->pod && i < object->pod->containers.len; i++)
        is_asset |= is_for_a_program(object->pod->containers.items[i].image);
    /* Roles may have such names. */
    if (!is_asset || (!object->pod && !is_for_a_program(object->namespace)))
        return;
    object->is_asset = !object->partial;
    object->partial = true;
    list_file(report, object->document.source->path);
}

/* For the alias `*host`, what follows the last `&host` before it, to the end of that line. */
static Str anchored_text(Span alias)
{
    Str name = str_drop(span_text(alias), 1), text = alias.source->text;
    Str anchored = {0};
    size_t at = alias.start;
    while (at > 0 && !anchored.len) {
        Str rest = str_drop(text, at--);
        if (text.ptr[at] == '&' && str_take_prefix(&rest, name) && str_starts(rest, S(" ")))
            anchored = str_slice(rest, 0, str_find_char(rest, '\n'));
    }
    effort_spend((alias.start - at) / 16, "looking for the anchors of its aliases");
    return str_or(str_trim(str_slice(anchored, 0, str_find(anchored, S(" #")))), span_text(alias));
}

/* `image: #IMAGE_TAG` has no value, and the comment is what a script replaces. `name: {NAME}` is a
 * map, which is reported at its key. */
static Str text_at(Span at)
{
    Str braced = str_slice(at.source->text, at.start ? at.start - 1 : 0, at.end + 1);
    if (str_starts(braced, S("{")) && placeholder_starts_with_slot(braced))
        return braced;
    if (at.end > at.start)
        return str_starts(span_text(at), S("*")) ? anchored_text(at) : span_text(at);
    Span line = source_line_at(at.source, at.start);
    Str rest = str_trim(span_text(span_of(at.source, at.start, line.end)));
    return str_take_prefix(&rest, S("#")) && !str_has_char(rest, ' ') ? rest : S("");
}

/* Other rules compare two values, and `key: DB_PASSWORD` is a good name for a key to lack. */
static bool judges_the_form(const Diag *d)
{
    const Check *check = check_of(d->rule);
    bool compares = check->on_release || check->on_environment;
    bool is_about_value = check->finds == FINDS_BAD_VALUE || check->finds == FINDS_WRONG_TYPE ||
                          (check->finds == FINDS_MISSING_FIELD && d->at.start == d->at.end);
    return is_about_value && !compares;
}

/* Scripts replace real words too, such as `spec` or `NodePort`, so only a value that the schema
 * itself refuses counts. */
static bool is_replaced(Repository *repository, const Diag *d, Str text)
{
    bool is_key = str_starts(str_drop(d->at.source->text, d->at.end), S(":"));
    if (is_key || !check_of(d->rule)->on_schema || d->severity != SEVERITY_ERROR)
        return false;
    Str word = str_strip_suffix(str_strip_prefix(text, S("\"")), S("\""));
    bool is_name = word.len > 3 && char_is_alpha(word.ptr[0]) && !STR_IN(word, "true", "false");
    return repository && is_name && repository->replaces(repository, word);
}

/* A key in capitals that marks where a program puts some lines. It has no value of its own, which
 * tells it from a variable that has slipped out of its map, such as `LOG_LEVEL: debug`. */
static bool is_replaced_key(Repository *repository, const Diag *d)
{
    Str key = span_text(d->at);
    Str value = yaml_line_read(span_text(source_line_at(d->at.source, d->at.start))).value;
    return check_of(d->rule)->finds == FINDS_UNKNOWN_KEY && placeholder_is_capitals(key) &&
           STR_IN(value, "", "\"\"", "''") && repository && repository->replaces(repository, key);
}

static Str key_on_line(Span at)
{
    return yaml_line_read(span_text(source_line_at(at.source, at.start))).key;
}

/* Stars are a schedule's own syntax, so `0 0 ***` has only lost its spaces. */
static bool is_crossed_out(Str key, Str text)
{
    static const char *const marks[] = {"xxx", "XXX", "x.x", "..."};
    for (size_t i = 0; i < COUNT(marks); i++)
        if (str_contains(text, str_from(marks[i])))
            return true;
    return str_contains(text, S("***")) && !str_is(key, "schedule");
}

/* For a person to replace: `token: sample_token`, `ip: x.x.x.x`, `# your key` in a block. A name
 * may be just that, though, and then `sample_app` is a bad one. */
static bool is_stand_in(const Diag *d, Str text)
{
    Str key = key_on_line(d->at);
    Str first_word = str_slice(text, 0, MIN(str_find_char(text, '_'), str_find_char(text, '-')));
    bool is_instruction = str_starts(text, S("# "));
    bool is_sample = STR_IN(first_word, "sample", "example", "dummy", "insert") &&
                     !STR_IN(key, "name", "namespace");
    return is_instruction || is_sample || is_crossed_out(key, text) ||
           placeholder_asks_in_words(text);
}

/* In a.yaml.template, even a short word in capitals is there to be replaced: `demo-APP-NUM`. */
static bool is_slot_of_template(const Diag *d, Str text)
{
    size_t in_a_row = 0;
    for (size_t i = 0; i < text.len && in_a_row < 2; i++)
        in_a_row = text.ptr[i] != char_lower(text.ptr[i]) ? in_a_row + 1 : 0;
    return in_a_row == 2 && classify_is_data_template(d->at.source->path);
}

/* `[--user=${NAME}]` is a list and `--user=${NAME}` is text, whatever the name. */
static bool has_its_own_type(Str text)
{
    if (str_starts(text, S("{{")) || placeholder_starts_with_slot(text))
        return false;
    bool is_collection = STR_IN(str_slice(text, 0, 1), "[", "{");
    return is_collection || str_starts(str_strip_prefix(text, S("\"")), S("--"));
}

/* The one line below `key: |`, as in `|-\n  {{ .Files.Get "a" }}`; else the text as it is. */
static Str inside_block(Str text)
{
    Str header, body;
    bool is_block = STR_IN(str_slice(text, 0, 1), "|", ">") && str_cut(text, '\n', &header, &body);
    return is_block && !str_has_char(str_trim(body), '\n') ? str_trim(body) : text;
}

static bool is_about_placeholder(const Context *context, const Diag *d)
{
    if (!may_be_filled_in(d->at.source) || !d->subject.len)
        return false;
    bool is_of_type = check_of(d->rule)->finds == FINDS_WRONG_TYPE;
    Str text = is_of_type ? text_at(d->at) : inside_block(text_at(d->at));
    /* A shell's $(...) may go on for several lines. */
    if (str_has_char(text, '\n'))
        return is_of_type && str_starts(text, S("$("));
    if (is_of_type && has_its_own_type(text))
        return false;
    if (placeholder_is_marked(text) || is_replaced_key(context->repository, d))
        return true;
    /* `imagePullPolicy: ALWAYS` is a slip. */
    if (!judges_the_form(d) || d->is_near_miss)
        return false;
    if (is_of_type ? placeholder_is_capitals(text) : placeholder_has_capitals(text))
        return true;
    if (is_slot_of_template(d, text))
        return true;
    return (!is_of_type && is_stand_in(d, text)) || is_replaced(context->repository, d, text);
}

/* As in `kubectl annotate`, operators read the key `example.com/old-` as an order to remove it. */
static bool is_order_to_remove(const Diag *d)
{
    Str key = span_text(d->at);
    return str_ends(key, S("-")) && str_eq(key, key_on_line(d->at));
}

/* A program may add what is absent. It also decodes into Go's types, which make a string of
 * `value: false` where kubectl refuses it. */
static bool program_may_cure(const Diag *d)
{
    Finds finds = check_of(d->rule)->finds;
    bool is_unquoted = finds == FINDS_WRONG_TYPE && str_is_alnum_or(span_text(d->at), ".-") &&
                       str_contains(d->message, S("must be a string"));
    return is_unquoted || (finds == FINDS_BAD_VALUE && is_order_to_remove(d)) || d->is_absence ||
           finds == FINDS_MISSING_FIELD || finds == FINDS_MISSING_VOLUME;
}

static void doubt_if_loaded(Repository *repository, Diag *d)
{
    if (!program_may_cure(d))
        return;
    Str program = repository->loaded_by(repository, d->at.source->path);
    if (!program.len)
        return;
    d->severity = SEVERITY_WARNING;
    diag_note(d,
              "as it stands it would be refused, but %.*s seems to use it as a part of an object",
              STR_ARG(program));
}

static bool is_about_a_value(const Diag *d)
{
    Finds finds = check_of(d->rule)->finds;
    return finds == FINDS_BAD_VALUE || finds == FINDS_MISSING_FIELD;
}

/* A test may hold a value that it expects to be refused. Nobody misplaces a key on purpose. */
static void doubt_if_tested(Repository *repository, Diag *d)
{
    if (!is_about_a_value(d))
        return;
    Str test = repository->tested_by(repository, d->at.source->path);
    if (!test.len)
        return;
    d->severity = SEVERITY_WARNING;
    diag_note(d, "it is an input of the test %.*s, which may expect that", STR_ARG(test));
}

static void doubt_if_assigned(Repository *repository, Diag *d)
{
    if (!is_about_a_value(d))
        return;
    Str key = key_on_line(d->at);
    Str script = key.len ? repository->field_set_by(repository, d->at.source->path, key) : S("");
    if (!script.len)
        return;
    d->severity = SEVERITY_WARNING;
    diag_note(d, "as it stands it would be refused, but %.*s seems to set this", STR_ARG(script));
}

/* How the repository uses a file may make a warning of an error. */
static void doubt_by_use(Repository *repository, Diag *d)
{
    static void (*const doubts[])(Repository *, Diag *) = {doubt_if_loaded, doubt_if_tested,
                                                           doubt_if_assigned};
    for (size_t i = 0; i < COUNT(doubts) && d->severity == SEVERITY_ERROR; i++)
        doubts[i](repository, d);
}

static Str place_of(const Diag *d)
{
    return (Str){(const char *)&d->at, sizeof d->at};
}

void placeholders_excuse(const Context *context, Diags *diags, Report *report)
{
    /* A rule that compares has nothing to say either, where another has shown a placeholder. */
    Map places = {0};
    VEC_EACH (d, &diags->list)
        if (is_about_placeholder(context, *d) && map_add(diags->arena, &places, place_of(*d)))
            list_file(report, (*d)->at.source->path);
    size_t kept = 0;
    VEC_EACH (d, &diags->list)
        if (!map_has(&places, place_of(*d)))
            diags->list.items[kept++] = *d;
    diags->list.len = kept;
    VEC_EACH (d, &diags->list)
        if (context->repository && may_be_filled_in((*d)->at.source))
            doubt_by_use(context->repository, *d);
}

/* The template's own text, such as the `${NAME}` in a file that envsubst takes next. */
static bool points_at_placeholder(const Finding *f)
{
    const Place *at = &f->at;
    if (at->column < at->text_column || !f->subject.len)
        return false;
    Str text = str_slice(at->text, at->column - at->text_column, at->end_column - at->text_column);
    return !str_contains(at->text, S("{{")) && placeholder_is_marked(text);
}

void placeholders_excuse_findings(Report *report)
{
    size_t kept = 0;
    VEC_EACH (f, &report->findings) {
        if (points_at_placeholder(*f))
            list_file(report, (*f)->at.file);
        else
            report->findings.items[kept++] = *f;
    }
    report->findings.len = kept;
}
