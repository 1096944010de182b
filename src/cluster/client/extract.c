/* One walk over the JSON chooses, redacts and prints. */
#include "cluster/client/extract.h"

#include "cluster/client/arguments.h"
#include "diag/secrets/said.h"
#include "diag/secrets/scan.h"
#include "kube/redacted.h"
#include "syntax/yaml/quote.h"

#define BASIC_METADATA                                                                    \
    "metadata.name metadata.namespace metadata.uid metadata.labels metadata.annotations " \
    "metadata.deletionTimestamp metadata.ownerReferences"

typedef struct {
    Buf *out;
    Arena *scratch;
    Str fields;             /* empty: all */
    Buf path;               /* of the value in hand: ".spec.containers.env" */
    Marks words;            /* of the `command` or `args` in hand, a line for each item */
    size_t next_word;       /* where the item in hand starts in them */
    const StrVec *patterns; /* of the words that the packs look for */
} Extract;

static bool at(const Extract *e, const char *suffix)
{
    return str_ends(buf_str(&e->path), str_from(suffix));
}

/* Whether the value in hand is, holds or lies in one of the fields. */
static bool is_listed(const Extract *e)
{
    Str path = str_drop(buf_str(&e->path), 1);
    for (Str rest = e->fields, field; str_next_word(&rest, &field);) {
        Str shorter = field.len < path.len ? field : path,
            longer = field.len < path.len ? path : field;
        if (str_starts(longer, shorter) &&
            (longer.len == shorter.len || longer.ptr[shorter.len] == '.'))
            return true;
    }
    return e->fields.len == 0;
}

/* Others may hold anything: kubectl copies a whole Secret into one. */
static bool is_known_annotation(Str key)
{
    return str_starts(key, S("meta.helm.sh/")) || str_starts(key, S("helm.sh/")) ||
           str_starts(key, S("container.apparmor.")) || str_ends(key, S("/is-default-class")) ||
           str_is(key, "preflight/ignore");
}

static bool is_wanted(const Extract *e, Str parent, const cJSON *member)
{
    Str key = str_from(member->string);
    if (str_is(parent, ".metadata.annotations") && !is_known_annotation(key))
        return false;
    /* A schema's property of that name is a map, and stays. */
    if (str_is(key, "description") && cJSON_IsString(member) && !str_contains(parent, S("abels")))
        return false;
    return !cJSON_IsNull(member) && is_listed(e);
}

static bool hides_secret(Arena *a, Str key, Str text)
{
    Marks marks = scan_value(a, key, text);
    return marks_any(&marks, text);
}

static bool is_command_line(const Extract *e)
{
    return at(e, ".args") || at(e, ".command");
}

/* The items are judged together: `-a` announces a password only after `redis-cli`. */
static void read_command_line(Extract *e, const cJSON *list)
{
    Buf lines = {.arena = e->scratch};
    JSON_EACH (item, list)
        if (cJSON_IsString(item))
            buf_printf(&lines, "- %s\n", item->valuestring);
    e->words = scan_value(e->scratch, S(""), buf_str(&lines));
    e->next_word = 0;

    ArgumentReader reader = {&e->words, e->patterns};
    Str rest = e->words.text;
    JSON_EACH (item, list) {
        if (!cJSON_IsString(item))
            continue;
        Str text = str_slice(str_drop(rest, strlen("- ")), 0, strlen(item->valuestring));
        arguments_mark_unread(&reader, text);
        rest = str_drop(rest, text.len + strlen("- \n"));
    }
}

static Str next_argument(Extract *e, size_t length)
{
    Buf out = {.arena = e->scratch};
    Str rest = str_slice(str_drop(e->words.text, e->next_word + strlen("- ")), 0, length), run;
    e->next_word += length + strlen("- \n");
    while (rest.len)
        buf_add(&out, marks_next_run(&e->words, &rest, &run) ? S(KUBE_REDACTED) : run);
    return buf_str(&out);
}

/* No check reads what a probe or a hook runs or asks for. */
static bool is_probe_text(const Extract *e)
{
    return at(e, ".exec.command") || at(e, ".httpGet.path") || at(e, ".httpHeaders.value");
}

static bool is_redacted(const Extract *e, const cJSON *parent, Str key, Str text)
{
    Str path = buf_str(&e->path), parent_path = str_slice(path, 0, path.len - key.len);
    if (at(e, ".env.value")) {
        bool is_read = STR_IN(text, "", "true", "false") || str_starts(text, S("/"));
        return !is_read || hides_secret(e->scratch, json_read_text(parent, "name"), text);
    }
    if (str_ends(parent_path, S(".annotations.")))
        return !is_known_annotation(key);
    bool is_driver_setting = str_is(parent_path, ".parameters.") ||
                             str_ends(parent_path, S(".volumeAttributes.")) ||
                             str_ends(parent_path, S(".options."));
    if (is_driver_setting)
        return str_ends(str_lower(e->scratch, key), S("key")) ||
               hides_secret(e->scratch, key, text);
    return is_probe_text(e) || (at(e, ".repository") && hides_secret(e->scratch, key, text));
}

/* Of an event or a status. What a container said as it ended may be the end of its log. */
static Str kept_message(const Extract *e, const cJSON *parent, Str text)
{
    Str reason = json_read_text(parent, "reason");
    if (at(e, ".terminated.message") && said_at_end(reason) == SAID_BY_PROGRAM)
        return S(KUBE_REDACTED);
    return said_mask(e->scratch, text, said_in_event(reason), S(KUBE_REDACTED));
}

static Str kept_text(Extract *e, const cJSON *parent, const cJSON *value)
{
    Str text = str_from(value->valuestring), path = buf_str(&e->path);
    if (str_is(path, ".message") || (str_starts(path, S(".status.")) && at(e, ".message")))
        return kept_message(e, parent, text);
    if (is_redacted(e, parent, str_from(value->string), text))
        return S(KUBE_REDACTED);
    return cJSON_IsArray(parent) && is_command_line(e) ? next_argument(e, text.len) : text;
}

static void write_scalar(Extract *e, const cJSON *parent, const cJSON *value)
{
    if (cJSON_IsString(value))
        yaml_add_quoted(e->out, kept_text(e, parent, value));
    else if (cJSON_IsNumber(value))
        buf_printf(e->out, "%.17g", value->valuedouble);
    else
        buf_add_cstr(e->out, cJSON_IsTrue(value)    ? "true"
                             : cJSON_IsFalse(value) ? "false"
                                                    : "null");
}

static bool write_children(Extract *e, const cJSON *collection, size_t indent, bool after_dash);

/* Goes on from a `key:` or a `-`. */
static void write_value(Extract *e, const cJSON *parent, const cJSON *value, size_t indent)
{
    bool list = cJSON_IsArray(value), after_dash = cJSON_IsArray(parent);
    size_t start = e->out->len;
    if (list && is_command_line(e))
        read_command_line(e, value);
    if (list || cJSON_IsObject(value)) {
        buf_add_char(e->out, after_dash ? ' ' : '\n');
        if (write_children(e, value, list && !after_dash ? indent : indent + 2, after_dash))
            return;
        e->out->len = start;
        buf_add_cstr(e->out, list ? " []\n" : " {}\n");
    } else {
        buf_add_char(e->out, ' ');
        write_scalar(e, parent, value);
        buf_add_char(e->out, '\n');
    }
}

/* False if there was none to write. */
static bool write_children(Extract *e, const cJSON *collection, size_t indent, bool after_dash)
{
    size_t parent_length = e->path.len;
    bool any = false;
    JSON_EACH (child, collection) {
        if (child->string)
            buf_printf(&e->path, ".%s", child->string);
        if (!child->string || is_wanted(e, str_slice(buf_str(&e->path), 0, parent_length), child)) {
            buf_repeat(e->out, ' ', after_dash && !any ? 0 : indent);
            if (child->string)
                yaml_add_quoted(e->out, str_from(child->string));
            buf_add_char(e->out, child->string ? ':' : '-');
            write_value(e, collection, child, indent);
            any = true;
        }
        e->path.len = parent_length;
    }
    return any;
}

void extract_object(Buf *out, Arena *scratch, const cJSON *object, const char *fields,
                    const StrVec *words)
{
    Extract e = {.out = out,
                 .scratch = scratch,
                 .fields = str_format(scratch, BASIC_METADATA " %s", fields),
                 .path = {scratch},
                 .patterns = words};
    write_children(&e, object, 0, false);
}

void extract_schema(Buf *out, Arena *scratch, const cJSON *schema)
{
    buf_add(out, S("  "));
    yaml_add_quoted(out, str_from(schema->string));
    buf_add_char(out, ':');
    Extract e = {.out = out, .scratch = scratch, .path = {scratch}, .patterns = &(StrVec){0}};
    write_value(&e, NULL, schema, 2);
}
