/* Looks for set phrases in the comment lines around a key. */
#include "lint/template/key_comment.h"

/* Where the comment lines begin that stand right above the line at `start`. */
static uint32_t comments_above(const Source *source, uint32_t start)
{
    while (start) {
        Span above = source_line_at(source, start - 1);
        if (!str_starts(str_trim_left(span_text(above)), S("#")))
            break;
        start = above.start;
    }
    return start;
}

/* The comment lines above a key, and its own line. */
static Str comment_of(Span key)
{
    Span line = source_line_at(key.source, key.start);
    return str_slice(key.source->text, comments_above(key.source, line.start), line.end);
}

/* A section's heading may stand one blank line above it, and its first line often speaks for all of
 * it: `enabled: false  # documentation only`. */
static Str heading_of_section(Span key)
{
    const Source *source = key.source;
    Span line = source_line_at(source, key.start);
    Span above = source_line_at(source, line.start ? line.start - 1 : 0);
    uint32_t start = str_trim(span_text(above)).len ? line.start : above.start;
    size_t line_break = str_find_char(str_drop(source->text, line.start), '\n');
    if (line_break != STR_NONE)
        line = source_line_at(source, line.start + (uint32_t)line_break + 1);
    return str_slice(source->text, comments_above(source, start), line.end);
}

static bool says_any(Arena *a, Str comment, const char *const *phrases, size_t count)
{
    Str lower = str_lower(a, comment);
    for (size_t i = 0; i < count; i++)
        if (str_contains(lower, str_from(phrases[i])))
            return true;
    return false;
}

/* A bare "documentation" is mostly a link to some. */
bool key_is_said_to_be_dead(Arena *a, Span key, bool is_section)
{
    static const char *const retired[] = {
        "deprecated",    "unused",        "not used",        "no longer", "no effect",
        "ignored",       "@ignore",       "not implemented", "not yet",   "not functional",
        "not currently", "currently not", "future use",      "kept for"};
    static const char *const for_readers[] = {
        "documentation only",    "only documentation", "only for documentation",
        "documentation purpose", "section documents",  "informational only",
        "information only",      "reference only",     "included for reference",
        "here for reference",    "documentation-only"};
    static const char *const for_others[] = {"not actually used",    "not read by",
                                             "used by the parent",   "read by the parent",
                                             "used by the umbrella", "read by the umbrella"};
    Str own = comment_of(key);
    Str wider = is_section ? heading_of_section(key) : own;
    return says_any(a, own, retired, COUNT(retired)) ||
           says_any(a, own, for_others, COUNT(for_others)) ||
           says_any(a, wider, for_readers, COUNT(for_readers));
}

/* helm-docs takes `# -- text` and `# key -- text`, and Bitnami's generator `## @param key`. */
bool key_is_in_readme(Span key)
{
    Str comment = comment_of(key);
    return str_contains(comment, S(" -- ")) || str_contains(comment, S("@param "));
}
