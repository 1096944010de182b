/* Unknown and repeated flags, flags without their value, and the types and keys of mounts. */
#include "image/dockerfile/flags.h"

#include "base/core/suggest.h"

/* A name with `=` needs a value, and one with `=+` may also be repeated. */
static Str flags_of(Keyword keyword)
{
    switch (keyword) {
    case KEYWORD_ADD:
        return S("chown= chmod= link keep-git-dir checksum= unpack exclude=+");
    case KEYWORD_COPY:
        return S("from= chown= chmod= link parents exclude=+");
    case KEYWORD_FROM:
        return S("platform=");
    case KEYWORD_HEALTHCHECK:
        return S("interval= timeout= start-period= start-interval= retries=");
    case KEYWORD_RUN:
        return S("mount=+ network= security= device=+");
    default:
        return S("");
    }
}

/* Buildah has more options and modes than BuildKit, such as `relabel=shared`, so only a word that
 * is nearly one of the choices is known to be wrong. */
static SyntaxFault misspelling(Arena *a, const char *what, Str word, const char *choices)
{
    Suggestion near = {.wanted = word};
    for (Str rest = str_from(choices), choice; str_next_word(&rest, &choice);)
        suggest_offer(&near, choice);
    if (!near.best.len || near.distance == 0 || !str_is_alnum_or(word, ""))
        return (SyntaxFault){0};
    return (SyntaxFault){.message = str_format(a, "there is no %s `%.*s`", what, STR_ARG(word)),
                         .help = str_format(a, "did you mean `%.*s`?", STR_ARG(near.best))};
}

/* The type may come from an ARG. */
static SyntaxFault mount_type_fault(Arena *a, Str type)
{
    if (!str_is_alnum_or(type, "") ||
        STR_IN(str_lower(a, type), "bind", "cache", "tmpfs", "secret", "ssh"))
        return (SyntaxFault){0};
    return (SyntaxFault){.message =
                             str_format(a, "there is no mount of type `%.*s`", STR_ARG(type)),
                         .help = S("the types are bind, cache, tmpfs, secret and ssh")};
}

/* `type=cache,target=/root/.cache` */
static SyntaxFault mount_fault(Arena *a, Str fields)
{
    SyntaxFault fault = {0};
    for (Str field, key, value; !fault.message.len && str_next(&fields, ',', &field);) {
        if (!str_cut(field, '=', &key, &value))
            continue;
        if (str_is(key, "type"))
            fault = mount_type_fault(a, value);
        else if (str_is(key, "sharing"))
            fault = misspelling(a, "kind of sharing", value, "shared private locked");
        else
            fault =
                misspelling(a, "mount option", key,
                            "type from source src target dst destination readonly ro readwrite rw "
                            "id sharing required size mode uid gid env");
    }
    return fault;
}

static SyntaxFault value_fault(Arena *a, Str name, Str value)
{
    if (str_is(name, "network"))
        return misspelling(a, "network mode", value, "default none host");
    return str_is(name, "mount") ? mount_fault(a, value) : (SyntaxFault){0};
}

static SyntaxFault flag_fault(Arena *a, Keyword keyword, Str flag, StrVec *used)
{
    Str name, value, known_name, repeats;
    bool has_value = str_cut(str_drop(flag, strlen("--")), '=', &name, &value);
    Suggestion near = {.wanted = name};
    for (Str rest = flags_of(keyword), known; str_next_word(&rest, &known);) {
        bool needs_value = str_cut(known, '=', &known_name, &repeats);
        suggest_offer(&near, known_name);
        if (!str_eq(name, known_name))
            continue;
        if (needs_value && !has_value)
            return (SyntaxFault){
                .message = str_format(a, "the flag `--%.*s` has no value", STR_ARG(name)),
                .help = str_format(a, "write `--%.*s=VALUE`, with no space", STR_ARG(name))};
        if (!repeats.len && strvec_has(used, name))
            return (SyntaxFault){
                .message = str_format(a, "the flag `--%.*s` is given twice", STR_ARG(name)),
                .help = S("remove one")};
        if (!repeats.len)
            VEC_PUSH(a, used, name);
        return value_fault(a, name, value);
    }
    return (SyntaxFault){.message = str_format(a, "this instruction has no flag `--%s`",
                                               str_excerpt(a, name, 40).ptr),
                         .help = near.best.len
                                     ? str_format(a, "did you mean `--%.*s`?", STR_ARG(near.best))
                                     : S("remove it")};
}

bool dockerfile_flag_fault(Arena *a, const Instruction *in, SyntaxFault *out)
{
    StrVec used = {0};
    /* BuildKit never looks at the flags of these two. */
    if (in->keyword == KEYWORD_ARG || in->keyword == KEYWORD_STOPSIGNAL)
        return false;
    VEC_EACH (flag, &in->flags) {
        if (str_is(*flag, "--"))
            break;
        *out = flag_fault(a, in->keyword, *flag, &used);
        out->at = joined_span(&in->line, *flag);
        if (out->message.len)
            return true;
    }
    return false;
}
