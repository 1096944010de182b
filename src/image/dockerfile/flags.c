/* Unknown and repeated flags, flags without their value, and the types of mounts. */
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

/* `type=cache,target=/root/.cache`. The type may come from an ARG. */
static SyntaxFault mount_fault(Arena *a, Str fields)
{
    for (Str field, key, type; str_next(&fields, ',', &field);) {
        if (!str_cut(field, '=', &key, &type) || !str_is(key, "type") || !str_is_alnum_or(type, ""))
            continue;
        if (!STR_IN(str_lower(a, type), "bind", "cache", "tmpfs", "secret", "ssh"))
            return (SyntaxFault){
                .message = str_format(a, "there is no mount of type `%.*s`", STR_ARG(type)),
                .help = S("the types are bind, cache, tmpfs, secret and ssh")};
    }
    return (SyntaxFault){0};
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
        return str_is(name, "mount") ? mount_fault(a, value) : (SyntaxFault){0};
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
