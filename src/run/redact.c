/* Collects the secret values, then overwrites each place where one stands as a word of its own. */
#include "run/redact.h"

#include "base/map.h"
#include "diag/actions.h"
#include "diag/mask.h"

typedef struct {
    Arena *arena, *kept;
    StrVec secrets;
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
static void collect_literals(Redactor *r, const HelmEngine *engine, const Report *report)
{
    Map shown = {0};
    VEC_EACH (finding, &report->findings) {
        map_add(r->arena, &shown, (*finding)->at.file);
        VEC_EACH (place, &(*finding)->related)
            map_add(r->arena, &shown, place->file);
    }
    VEC_EACH (template, &engine->templates) {
        /* `render` does not read the templates of a subchart that is switched off. */
        if (!template->source || !map_has(&shown, template->source->path))
            continue;
        StrVec literals = actions_secret_literals(r->arena, template->source->text);
        VEC_EACH (literal, &literals)
            add_secret(r, *literal, true);
    }
}

static void collect(Redactor *r, Str key, Value value, int depth)
{
    for (size_t i = 0; value.kind == VALUE_MAP && depth && i < value.as.map->len; i++)
        collect(r, value.as.map->entries[i].key, value.as.map->entries[i].value, depth - 1);
    for (size_t i = 0; value.kind == VALUE_LIST && depth && i < value.len; i++)
        collect(r, key, value.as.items[i], depth - 1);
    if (value.kind != VALUE_STRING || !mask_is_secret_key(key))
        return;
    add_secret(r, value_str(value), !r->given || str_ends(str_lower(r->arena, key), S("secret")));
}

static bool is_letter_at(Str text, size_t at)
{
    return at < text.len && char_is_alnum(text.ptr[at]);
}

static void redact(const Redactor *r, Str *text)
{
    char *copy = NULL;
    VEC_EACH (secret, &r->secrets) {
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

static void drop_findings(void *report)
{
    ((Report *)report)->findings.len = 0;
}

void redact_findings(Arena *a, const HelmEngine *engine, Value given, Report *report)
{
    if (report->findings.len == 0)
        return;
    GuardCleanup unredacted;
    guard_push(&unredacted, drop_findings, report);
    Redactor r = {a, report->arena, .given = true};
    collect(&r, S(""), given, VALUE_MAX_DEPTH);
    r.given = false;
    VEC_EACH (unit, &engine->units)
        collect(&r, S(""), (*unit)->defaults, VALUE_MAX_DEPTH);
    collect_literals(&r, engine, report);
    VEC_EACH (each, &report->findings) {
        Finding *f = *each;
        redact(&r, &f->message);
        redact(&r, &f->help);
        redact(&r, &f->subject);
        VEC_EACH (note, &f->notes)
            redact(&r, note);
        VEC_EACH (line, &f->rendered)
            redact(&r, line);
        VEC_EACH (place, &f->related)
            redact(&r, &place->message);
    }
    guard_cancel(&unredacted);
}
