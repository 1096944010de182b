/* Collects the secret values, then overwrites each place where one stands as a word of its own. */
#include "search/trial/redact.h"

#include "base/core/encoding.h"
#include "base/core/map.h"
#include "diag/actions.h"
#include "diag/mask.h"

typedef struct {
    Arena *arena, *kept;
    Map in_secrets; /* the entries of the rendered Secrets */
    StrVec secrets;
    StrVec nameless; /* those of `secrets` whose keys do not give them away */
    bool given;
} Redactor;

/* `postgres` or `tls-cert`: a placeholder or a Secret's name, which a message may need. */
static bool is_plain_name(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != '-' && (text.ptr[i] < 'a' || text.ptr[i] > 'z'))
            return false;
    return true;
}

static void add_secret(Redactor *r, Str text, bool may_be_name)
{
    for (Str line; str_next_line(&text, &line);) {
        line = str_trim(line);
        if (line.len >= REDACT_SHORTEST && r->secrets.len < REDACT_VALUE_LIMIT &&
            !(may_be_name && is_plain_name(line)))
            VEC_PUSH(r->arena, &r->secrets, line);
    }
}

/* Of the templates that the findings lead through. */
static void collect_literals(Redactor *r, const Confidential *what, const Report *report)
{
    Map shown = {0};
    VEC_EACH (finding, &report->findings) {
        map_add(r->arena, &shown, (*finding)->at.file);
        VEC_EACH (place, &(*finding)->related)
            map_add(r->arena, &shown, place->file);
    }
    VEC_EACH (template, &what->templates) {
        if (!map_has(&shown, (*template)->path))
            continue;
        StrVec literals = actions_secret_literals(r->arena, (*template)->text);
        VEC_EACH (literal, &literals)
            add_secret(r, *literal, true);
    }
}

static void note_entries(Redactor *r, const Object *secret)
{
    Str bytes;
    NODE_EACH_PAIR (pair, node_get(secret->root, "stringData"))
        map_add(r->arena, &r->in_secrets, node_text(&pair->value));
    NODE_EACH_PAIR (pair, node_get(secret->root, "data")) {
        map_add(r->arena, &r->in_secrets, node_text(&pair->value));
        if (base64_decode(r->arena, node_text(&pair->value), &bytes, NULL))
            map_add(r->arena, &r->in_secrets, bytes);
    }
}

/* The `value` of `{name: DB_PASSWORD, value: x}` goes by that name. */
static Str key_of(const ValueMap *map, size_t index)
{
    Str key = map->entries[index].key;
    const Value *name = str_is(key, "value") ? value_map_get(map, S("name")) : NULL;
    return name && name->kind == VALUE_STRING ? value_str(*name) : key;
}

static void collect(Redactor *r, Str key, Value value, int depth)
{
    for (size_t i = 0; value.kind == VALUE_MAP && depth && i < value.as.map->len; i++)
        collect(r, key_of(value.as.map, i), value.as.map->entries[i].value, depth - 1);
    for (size_t i = 0; value.kind == VALUE_LIST && depth && i < value.len; i++)
        collect(r, key, value.as.items[i], depth - 1);
    if (value.kind != VALUE_STRING)
        return;
    Str text = value_str(value);
    size_t known = r->secrets.len;
    if (mask_is_secret_key(key)) {
        add_secret(r, text, !r->given || str_ends(str_lower(r->arena, key), S("secret")));
    } else if (!str_has_char(text, '\n') && map_has(&r->in_secrets, text)) {
        add_secret(r, text, true);
        if (r->secrets.len > known)
            VEC_PUSH(r->arena, &r->nameless, r->secrets.items[known]);
    }
}

static bool is_letter_at(Str text, size_t at)
{
    return at < text.len && char_is_alnum(text.ptr[at]);
}

static void overwrite(const Redactor *r, const StrVec *secrets, Str *text)
{
    char *copy = NULL;
    VEC_EACH (secret, secrets) {
        for (size_t at = 0, next; (next = str_find(str_drop(*text, at), *secret)) != STR_NONE;
             at += secret->len) {
            at += next;
            if ((at && is_letter_at(*text, at - 1)) || is_letter_at(*text, at + secret->len))
                continue;
            text->ptr = copy = copy ? copy : arena_copy(r->kept, text->ptr, text->len);
            memset(copy + at, '*', secret->len);
        }
    }
}

static bool any_holds(const StrVec *assignments, Str secret)
{
    VEC_EACH (assignment, assignments)
        if (str_contains(*assignment, secret))
            return true;
    return false;
}

static StrVec secrets_in_flags(const Redactor *r, const ValuesOptions *flags)
{
    StrVec found = {0};
    VEC_EACH (secret, &r->secrets)
        if (flags &&
            (any_holds(&flags->set, *secret) || any_holds(&flags->set_json, *secret) ||
             any_holds(&flags->set_string, *secret) || any_holds(&flags->set_literal, *secret)))
            VEC_PUSH(r->kept, &found, str_copy(r->kept, *secret));
    return found;
}

static void redact(const Redactor *r, Finding *f)
{
    overwrite(r, &r->secrets, &f->message);
    overwrite(r, &r->secrets, &f->help);
    overwrite(r, &r->secrets, &f->subject);
    overwrite(r, &r->nameless, &f->at.text);
    VEC_EACH (note, &f->notes)
        overwrite(r, &r->secrets, note);
    VEC_EACH (line, &f->rendered)
        overwrite(r, &r->secrets, line);
    VEC_EACH (place, &f->related) {
        overwrite(r, &r->secrets, &place->message);
        overwrite(r, &r->nameless, &place->text);
    }
}

static void drop_findings(void *report)
{
    ((Report *)report)->findings.len = 0;
}

Confidential redact_chart(Arena *a, const HelmEngine *engine, Value given)
{
    Confidential what = {0};
    VEC_PUSH(a, &what.given, given);
    VEC_EACH (unit, &engine->units)
        VEC_PUSH(a, &what.defaults, (*unit)->defaults);
    /* `render` does not read the templates of a subchart that is switched off. */
    VEC_EACH (template, &engine->templates)
        if (template->source)
            VEC_PUSH(a, &what.templates, template->source);
    return what;
}

void redact_findings(Arena *a, const Confidential *what, Report *report)
{
    if (report->findings.len == 0)
        return;
    GuardCleanup unredacted;
    guard_push(&unredacted, drop_findings, report);
    Redactor r = {a, report->arena, .given = true};
    VEC_EACH (object, &what->rendered)
        if (object_is(*object, "", "Secret"))
            note_entries(&r, *object);
    VEC_EACH (values, &what->given)
        collect(&r, S(""), *values, VALUE_MAX_DEPTH);
    r.given = false;
    VEC_EACH (values, &what->defaults)
        collect(&r, S(""), *values, VALUE_MAX_DEPTH);
    collect_literals(&r, what, report);
    StrVec unprintable = secrets_in_flags(&r, what->flags);
    VEC_EACH (finding, &report->findings) {
        redact(&r, *finding);
        (*finding)->assignments = unprintable;
    }
    guard_cancel(&unredacted);
}
