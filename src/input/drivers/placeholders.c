/* The rules run on the text as it is, and their complaints show which capitals are out of place. */
#include "input/drivers/placeholders.h"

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
        memcpy(copy + (yaml.value.ptr - text.ptr), "$_", 2);
    }
    return copy ? (Str){copy, text.len} : text;
}

static void list_file(Report *report, const Source *source)
{
    report_unchecked(report, source->path,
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

void placeholders_mark_asset(Object *object, Report *report)
{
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
    list_file(report, object->document.source);
}

/* `image: #IMAGE_TAG` has no value, and the comment is what a script replaces. */
static Str text_at(Span at)
{
    if (at.end > at.start)
        return span_text(at);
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

static bool is_about_placeholder(const Context *context, const Diag *d)
{
    if (!may_be_filled_in(d->at.source) || !d->subject.len)
        return false;
    Str text = text_at(d->at);
    if (str_has_char(text, '\n'))
        return false;
    if (placeholder_is_marked(text))
        return true;
    /* `imagePullPolicy: ALWAYS` is a slip. */
    if (!judges_the_form(d) || d->is_near_miss)
        return false;
    /* `args: --level=LOG_LEVEL` is no list, whatever the level. */
    bool is_of_type = check_of(d->rule)->finds == FINDS_WRONG_TYPE;
    if (is_of_type ? placeholder_is_capitals(text) : placeholder_has_capitals(text))
        return true;
    return is_replaced(context->repository, d, text);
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
            list_file(report, (*d)->at.source);
    size_t kept = 0;
    VEC_EACH (d, &diags->list)
        if (!map_has(&places, place_of(*d)))
            diags->list.items[kept++] = *d;
    diags->list.len = kept;
}
