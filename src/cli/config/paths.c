/* Every path of a config passes through resolve. */
#include "cli/config/paths.h"

#include "base/core/buf.h"
#include "base/os/file.h"
#include "base/os/path.h"

enum { QUOTE_BYTES = 80 };

bool config_refuse(ConfigReader *r, const Node *written, const char *complaint)
{
    Str shown = str_excerpt(r->arena, node_text(written), QUOTE_BYTES);
    return record_fail(r->arena, &r->error, written->span, "`%.*s` %s", STR_ARG(shown), complaint);
}

/* Whether the path, or the nearest folder above it that exists, is in the config's folder once
 * links are resolved. */
static bool stays_inside(ConfigReader *r, Str absolute)
{
    if (!path_within(absolute, r->dir))
        return false;
    while (absolute.len > 1 && file_link_info(absolute).kind == FILE_MISSING)
        absolute = path_dir(absolute);
    return file_is_inside(r->arena, absolute, r->dir);
}

static bool resolve(ConfigReader *r, const Node *written, Str text, Str *out)
{
    if (text.len == 0 || str_has_char(text, '\0'))
        return config_refuse(r, written, "is not a path");
    if (str_contains(text, S("://")))
        return config_refuse(r, written,
                             "is on the network, which a config cannot use; give it as a flag");
    Str absolute = path_resolve(r->arena, r->dir, text);
    if (!stays_inside(r, absolute))
        return config_refuse(r, written, "leads outside the config's folder; give it as a flag");

    /* "-" would be stdin, and a colon could make a file's name read as an image's. */
    *out = path_relative(r->arena, r->working_dir, absolute);
    if (str_is(*out, "-") || str_has_char(*out, ':'))
        *out = str_concat(r->arena, S("./"), *out);
    return true;
}

bool config_output_path(ConfigReader *r, const Node *written, Str *out)
{
    return resolve(r, written, node_text(written), out);
}

bool config_input_path(ConfigReader *r, const Node *written, Str *out)
{
    if (!config_output_path(r, written, out))
        return false;
    FileKind kind = file_info(*out).kind;
    return kind == FILE_REGULAR || kind == FILE_DIRECTORY ||
           config_refuse(r, written,
                         kind == FILE_MISSING ? "does not exist" : "is not a regular file");
}

static bool holds_link_out(ConfigReader *r, Str folder)
{
    DirEntries entries = {0};
    Str why;
    dir_list(r->arena, folder, &entries, &why);
    VEC_EACH (entry, &entries) {
        Str path = path_join(r->arena, folder, entry->name);
        if (entry->kind == FILE_LINK && file_info(path).kind != FILE_MISSING &&
            !file_is_inside(r->arena, path, r->dir))
            return true;
    }
    return false;
}

bool config_rules_path(ConfigReader *r, const Node *written, Str *out)
{
    if (!config_input_path(r, written, out))
        return false;
    if (holds_link_out(r, *out) || holds_link_out(r, path_join(r->arena, *out, S("images"))))
        return config_refuse(
            r, written, "holds a link that leads outside the config's folder; give it as a flag");
    return true;
}

bool config_image_source(ConfigReader *r, const Node *written, Str *out)
{
    Str text = node_text(written), dir, tag;
    if (!str_starts(text, S("oci:")) || str_contains(text, S("://")))
        return config_input_path(r, written, out);
    str_cut(str_strip_prefix(text, S("oci:")), ':', &dir, &tag);
    if (!resolve(r, written, dir, &dir))
        return false;
    if (str_has_char(dir, ':') || str_has_char(tag, ':') || str_has_char(tag, '/'))
        return config_refuse(r, written, "is not oci:DIR or oci:DIR:TAG");
    *out = str_format(r->arena, "oci:%.*s%s%.*s", STR_ARG(dir), tag.len ? ":" : "", STR_ARG(tag));
    /* A file that has all of this for its name would be read instead, wherever it leads. */
    bool is_a_name =
        file_link_info(*out).kind != FILE_MISSING ||
        (tag.len && file_link_info(str_strip_prefix(*out, S("oci:"))).kind != FILE_MISSING);
    return !is_a_name || config_refuse(r, written, "is also the name of a file");
}

/* The pattern below the config's folder, whose own name must match only itself. */
static Str absolute_glob(ConfigReader *r, Str pattern)
{
    Buf dir = {.arena = r->arena};
    for (size_t i = 0; i < r->dir.len; i++) {
        if (str_has_char(S("*?[\\"), r->dir.ptr[i]))
            buf_add_char(&dir, '\\');
        buf_add_char(&dir, r->dir.ptr[i]);
    }
    return path_join(r->arena, buf_str(&dir), pattern);
}

bool config_chart_glob(ConfigReader *r, const Node *written, Str *out)
{
    Str pattern = node_text(written);
    bool literal =
        !str_has_char(pattern, '*') && !str_has_char(pattern, '?') && !str_has_char(pattern, '[');
    if (literal && !config_input_path(r, written, out))
        return false;
    *out = absolute_glob(r, pattern);
    return true;
}

/* As in .gitignore, a pattern with no slash before its end matches at any depth. */
bool config_exclusion(ConfigReader *r, const Node *written, Str *out)
{
    Str pattern = str_strip_suffix(node_text(written), S("/"));
    if (pattern.len == 0)
        return config_refuse(r, written, "is not a pattern");
    if (str_starts(pattern, S("!")))
        return config_refuse(r, written,
                             "starts with `!`, which is not supported; exclude less instead");
    *out = absolute_glob(r, str_has_char(pattern, '/') ? pattern
                                                       : str_concat(r->arena, S("**/"), pattern));
    return true;
}
