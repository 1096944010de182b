/* Values become one flag for each leaf, which merges with other values as a values file would. */
#include "cli/output/helm_command.h"

#include "cli/output/escape.h"
#include "syntax/yaml/load.h"

static void add_word(Buf *out, Str word)
{
    if (out->len > 0)
        buf_add_char(out, ' ');
    escape_shell_word(out, word);
}

/* Nothing for an empty value. */
static void add_flag(Buf *out, const char *flag, Str value)
{
    if (value.len == 0)
        return;
    add_word(out, str_from(flag));
    add_word(out, value);
}

/* Whether --set reads the text as this same string, and not as a number, a list or a keyword. */
static bool is_plain_string(Str text)
{
    if (text.len == 0 || !char_is_alpha(text.ptr[0]) || !str_is_alnum_or(text, "-_./:"))
        return false;
    return !str_eq_nocase(text, S("true")) && !str_eq_nocase(text, S("false")) &&
           !str_eq_nocase(text, S("null"));
}

/* False for a key that --set cannot spell. */
static bool extend_path(Arena *a, Str parent, Str key, Str *path)
{
    Buf out = {.arena = a};
    buf_add(&out, parent);
    if (parent.len > 0)
        buf_add_char(&out, '.');
    for (size_t i = 0; i < key.len; i++) {
        if (key.ptr[i] < ' ' || key.ptr[i] > '~')
            return false;
        if (str_has_char(S(".,=[{\\"), key.ptr[i]))
            buf_add_char(&out, '\\');
        buf_add_char(&out, key.ptr[i]);
    }
    *path = buf_str(&out);
    return key.len > 0;
}

static void add_leaf(Buf *out, Str path, const Node *value)
{
    /* Numbers go as JSON too: --set would make an int64 of what a values file makes a float64. */
    bool plain =
        value->kind == NODE_BOOL || (node_is_string(value) && is_plain_string(node_text(value)));
    Str text = plain ? node_text(value) : span_text(value->span);
    add_flag(out, plain ? "--set" : "--set-json",
             str_format(out->arena, "%.*s=%.*s", STR_ARG(path), STR_ARG(text)));
}

static bool add_leaves(Buf *out, Str parent, const Node *map)
{
    NODE_EACH_PAIR (pair, map) {
        Str path;
        if (!extend_path(out->arena, parent, node_text(&pair->key), &path))
            return false;
        if (!node_is_map(&pair->value) || node_count(&pair->value) == 0)
            add_leaf(out, path, &pair->value);
        else if (!add_leaves(out, path, &pair->value))
            return false;
    }
    return true;
}

static void add_setting(Buf *out, const Setting *setting)
{
    Arena *a = out->arena;
    size_t start = out->len;
    YamlError error;
    const Node *values = yaml_load(a, source_new(a, S("-"), setting->values_json), &error);
    if (!values || !add_leaves(out, S(""), values)) {
        out->len = start;
        buf_add_cstr(out, start > 0 ? " -f <(printf %s" : "-f <(printf %s");
        add_word(out, setting->values_json);
        buf_add_char(out, ')');
    }
    VEC_EACH (flag, &setting->flags)
        add_word(out, *flag);
}

Str helm_command_flags(Arena *a, const Setting *setting)
{
    Buf out = {.arena = a};
    if (setting_is_present(setting))
        add_setting(&out, setting);
    return buf_str(&out);
}

static void add_flags(Buf *out, const char *flag, const StrVec *values)
{
    VEC_EACH (value, values)
        add_flag(out, flag, *value);
}

static void add_given_flags(Buf *out, const Finding *f)
{
    const Options *options = f->options;
    add_flag(out, "-n", options->namespace);
    add_flag(out, "--kube-version", options->kube_version);
    add_flags(out, "--api-versions", &options->api_versions);
    if (options->is_upgrade)
        add_word(out, S("--is-upgrade"));
    if (options->skip_schema_validation)
        add_word(out, S("--skip-schema-validation"));
    add_flags(out, "-f", &options->values.files);
    VEC_EACH (word, &f->assignments)
        add_word(out, *word);
    add_flags(out, "--set-file", &options->values.set_file);
}

Str helm_command_given(Arena *a, const Finding *f)
{
    Buf out = {.arena = a};
    add_given_flags(&out, f);
    return buf_str(&out);
}

Str helm_command_witness(Arena *a, const Finding *f)
{
    const Setting *witness = &f->witness;
    const Options *options = f->options;
    if (!setting_is_present(witness))
        return (Str){0};
    if (witness->chart.len == 0)
        return str_concat(a, S("the template's data is "), witness->values_json);

    Buf out = {.arena = a};
    buf_add_cstr(&out, "helm template");
    if (options->release.len > 0)
        add_word(&out, options->release);
    bool looks_like_flag = witness->chart.ptr[0] == '-';
    add_word(&out, looks_like_flag ? str_concat(a, S("./"), witness->chart) : witness->chart);
    add_given_flags(&out, f);
    add_setting(&out, witness);
    return buf_str(&out);
}
