/* The output, after any lines of Helm's log:
 *
 *     NAME: web
 *     NAMESPACE: shop
 *     STATUS: pending-install
 *     REVISION: 1
 *     HOOKS:
 *     MANIFEST:
 *     ---
 *     # Source: web/templates/service.yaml
 *     ...
 *     NOTES:
 */
#include "input/discover/helm_output.h"

/* The header comes before the first document. */
static bool has_header(Str text)
{
    bool has_status = false;
    for (Str line; str_next_line(&text, &line);) {
        if (str_starts(line, S("---")) || str_starts(line, S("apiVersion:")))
            break;
        if (has_status && str_starts(line, S("REVISION: ")))
            return true;
        has_status = str_starts(line, S("STATUS: "));
    }
    return false;
}

/* A script may print several releases, one after the other. */
static bool ends_section(Str line)
{
    return STR_IN(line, "MANIFEST:", "NOTES:") || str_starts(line, S("NAME: ")) ||
           str_starts(line, S("Release \""));
}

Str helm_output_namespace(Str text)
{
    Str found = {0};
    if (!has_header(text))
        return found;
    for (Str line; str_next_line(&text, &line);) {
        if (!str_take_prefix(&line, S("NAMESPACE: ")) || !str_starts(text, S("STATUS: ")))
            continue;
        if (found.len && !str_eq(found, line))
            return (Str){0};
        found = line;
    }
    return found;
}

ManifestSections helm_output_sections(Arena *a, const Source *source)
{
    ManifestSections sections = {0};
    Str text = source->text;
    if (!has_header(text)) {
        VEC_PUSH(a, &sections, span_of(source, 0, text.len));
        return sections;
    }
    bool is_open = false;
    for (Str rest = text, line; str_next_line(&rest, &line);) {
        if (is_open && ends_section(line)) {
            sections.items[sections.len - 1].end = (uint32_t)(line.ptr - text.ptr);
            is_open = false;
        }
        if (!is_open && STR_IN(line, "HOOKS:", "MANIFEST:") && str_starts(rest, S("---"))) {
            VEC_PUSH(a, &sections, span_of(source, text.len - rest.len, text.len));
            is_open = true;
        }
    }
    return sections;
}
