/* reference = [registry "/"] repository [":" tag] ["@" digest] */
#include "image/oci/reference.h"

#include "image/oci/digest.h"

enum { NAME_LIMIT = 255, TAG_LIMIT = 128 };

static bool only(Str text, const char *punctuation)
{
    return text.len > 0 && str_is_alnum_or(text, punctuation);
}

static bool repository_is_valid(Str repository)
{
    if (!repository.len || repository.len > NAME_LIMIT || str_ends(repository, S("/")))
        return false;
    for (Str part; str_next(&repository, '/', &part);)
        if (!only(part, "._-") || !char_is_alnum(part.ptr[0]) ||
            !char_is_alnum(part.ptr[part.len - 1]))
            return false;
    return true;
}

static bool names_a_host(Arena *a, Str first)
{
    return str_contains(first, S(".")) || str_contains(first, S(":")) ||
           str_is(first, "localhost") || !str_eq(first, str_lower(a, first));
}

/* NULL if the text is well-formed. */
static const char *split(Arena *a, Str text, ImageRef *ref)
{
    Str name, first, rest;
    if (str_cut(text, '@', &name, &ref->digest) && !image_digest_is_valid(ref->digest))
        return "its digest is not `sha256:` and 64 hexadecimal digits";
    if (str_cut(name, '/', &first, &rest) && names_a_host(a, first)) {
        if (!only(first, ".-:[]"))
            return "its registry is not a host name";
        ref->registry = str_lower(a, first);
        name = rest;
    }
    if (str_cut(name, ':', &ref->repository, &ref->tag) &&
        (!only(ref->tag, "._-") || ref->tag.len > TAG_LIMIT || strchr(".-", ref->tag.ptr[0])))
        return "its tag may hold only letters, digits, `_`, `.` and `-`";
    if (!repository_is_valid(ref->repository))
        return "its name is empty or malformed";
    if (!str_eq(ref->repository, str_lower(a, ref->repository)))
        return "its name must be in lower case";
    return NULL;
}

bool image_ref_parse(Arena *a, Str text, ImageRef *out, Str *why)
{
    ImageRef ref = {0};
    const char *problem = split(a, text, &ref);
    if (problem) {
        if (why)
            *why = str_from(problem);
        return false;
    }
    if (!ref.registry.len || STR_IN(ref.registry, "index.docker.io", "registry-1.docker.io"))
        ref.registry = S("docker.io");
    if (str_is(ref.registry, "docker.io") && !str_contains(ref.repository, S("/")))
        ref.repository = str_concat(a, S("library/"), ref.repository);
    if (!ref.tag.len && !ref.digest.len)
        ref.tag = S("latest");
    *out = ref;
    return true;
}

Str image_ref_text(Arena *a, const ImageRef *ref)
{
    return str_format(a, "%.*s/%.*s%s%.*s%s%.*s", STR_ARG(ref->registry), STR_ARG(ref->repository),
                      ref->tag.len ? ":" : "", STR_ARG(ref->tag), ref->digest.len ? "@" : "",
                      STR_ARG(ref->digest));
}

Str image_ref_familiar(Arena *a, const ImageRef *ref)
{
    if (str_is(ref->registry, "docker.io"))
        return str_strip_prefix(ref->repository, S("library/"));
    return str_format(a, "%.*s/%.*s", STR_ARG(ref->registry), STR_ARG(ref->repository));
}

bool image_ref_matches(const ImageRef *a, const ImageRef *b)
{
    if (!str_eq(a->registry, b->registry) || !str_eq(a->repository, b->repository))
        return false;
    if (a->digest.len && b->digest.len)
        return str_eq(a->digest, b->digest);
    return a->tag.len && str_eq(a->tag, b->tag);
}
