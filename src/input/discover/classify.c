/* Heuristics for what a file is. They decide whether it is checked, listed or passed over. */
#include "input/discover/classify.h"

#include "base/os/path.h"
#include "image/dockerfile/syntax.h"
#include "input/discover/wrapped.h"
#include "kube/apis.h"
#include "kube/placeholder.h"
#include "kube/version.h"
#include "syntax/yaml/stray.h"

bool classify_is_data_file(Str path)
{
    return path_has_extension(path, ".yaml") || path_has_extension(path, ".yml") ||
           path_has_extension(path, ".json");
}

/* Of a file with values still to be filled in. */
static bool is_template_extension(Str extension)
{
    return STR_IN(extension, ".in", ".template", ".tmpl", ".tpl", ".gotmpl", ".envsubst", ".sed");
}

bool classify_is_data_template(Str path)
{
    Str extension = path_extension(path);
    return is_template_extension(extension) &&
           classify_is_data_file(str_strip_suffix(path, extension));
}

bool classify_is_for_another_engine(Str path)
{
    return STR_IN(path_extension(path), ".j2", ".jinja", ".jinja2", ".erb");
}

bool classify_is_dockerfile_template(Str path)
{
    Str extension = path_extension(path);
    return (is_template_extension(extension) || classify_is_for_another_engine(path)) &&
           dockerfile_name_matches(str_strip_suffix(path, extension));
}

/* Whether `key` is `field` but for letter case and for characters that do not show, such as the
 * zero-width space of a web page. */
static bool reads_as(Str key, const char *field)
{
    for (size_t i = 0; i < key.len; i++) {
        if ((unsigned char)key.ptr[i] >= 0x80)
            continue;
        if (!*field || char_lower(key.ptr[i]) != char_lower(*field++))
            return false;
    }
    return !*field;
}

bool classify_may_hold_object(Str text)
{
    return str_contains(text, S("kind")) || str_contains(text, S("Kind")) ||
           str_contains(text, S("apiVersion")) || str_contains(text, S("metadata"));
}

/* Also below a `//` comment or a Markdown fence, which are faults to report. */
static bool opens_json(Str text)
{
    for (Str line; str_next_line(&text, &line);) {
        Str start = str_slice(str_trim_left(line), 0, 2);
        if (!STR_IN(start, "", "//", "``"))
            return str_starts(start, S("{"));
    }
    return false;
}

bool classify_mentions_object(Str text)
{
    if (opens_json(text) && str_contains(text, S("\"kind\"")))
        return str_contains(text, S("\"apiVersion\""));
    bool kind = false, companion = false;
    size_t top = STR_NONE;
    for (Str line; !(kind && companion) && str_next_line(&text, &line);) {
        YamlLine yaml = yaml_line_read(line);
        if (!yaml.key.len)
            continue;
        top = MIN(top, yaml.indent);
        /* One of them may be the very line that is mis-indented. */
        kind |= reads_as(yaml.key, "kind") && yaml.key_indent <= top + (companion ? 4 : 0);
        companion |= (reads_as(yaml.key, "apiVersion") || reads_as(yaml.key, "metadata")) &&
                     yaml.key_indent <= top;
    }
    return kind && companion;
}

static bool opens_tag(Str text)
{
    return STR_IN(str_slice(text, 0, 2), "{{", "{%", "{#", "<%") ||
           STR_IN(str_slice(text, 0, 3), "#@ ", "%{ ", "[[ ", "(( ");
}

/* What a script replaces with whole lines: `<server>` or `$CERTIFICATE` on its own, or
 * `tier: "web"MORE_LABELS`. */
static bool ends_in_placeholder(Str line)
{
    Str content = str_trim(line);
    size_t quote = str_find_last_char(content, '"');
    Str end = quote == STR_NONE ? content : str_drop(content, quote + 1);
    bool has_mark = str_starts(end, S("<")) || str_starts(end, S("__")) || str_starts(end, S("$"));
    return str_is_alnum_or(end, "<>$_-") &&
           (placeholder_is_capitals(end) || (has_mark && placeholder_is_marked(end)));
}

bool classify_is_template(Str text, const Span *failed_at)
{
    if (!failed_at)
        return str_starts(text, S("#@ ")) || str_contains(text, S("\n#@ "));
    Span whole = source_span(failed_at->source);
    if (yaml_find_stray_line(whole, failed_at->start).kind != STRAY_NONE)
        return false;
    Str failed = span_text(source_line_at(failed_at->source, failed_at->start));
    if (str_contains(failed, S("{{")) || str_contains(failed, S("{%")) ||
        str_starts(str_trim_left(failed), S("$")) ||
        placeholder_starts_with_slot(yaml_line_read(failed).value))
        return true;

    Wrapped wrapped = {0}; /* a script or a description may hold anything */
    for (Str line; str_next_line(&text, &line);) {
        YamlLine yaml = yaml_line_read(line);
        if (wrapped_takes(&wrapped, line, &yaml))
            continue;
        /* A line of its own that the shell fills in: ${VOLUMES}, $(for ...). */
        bool is_shells = STR_IN(str_slice(str_trim_left(line), 0, 2), "${", "$(") &&
                         !str_is_alnum_or(str_or(yaml.key, S(" ")), "${}_-./");
        if (opens_tag(str_trim_left(line)) || opens_tag(yaml.value) || is_shells ||
            ends_in_placeholder(line))
            return true;
    }
    return false;
}

/* The field as it was meant: `Kind` for `kind`. */
static const Node *meant_field(const Node *root, const char *field)
{
    const Node *exact = node_get(root, field);
    if (exact)
        return exact;
    NODE_EACH_PAIR (pair, root)
        if (reads_as(node_text(&pair->key), field))
            return &pair->value;
    return NULL;
}

static bool is_for_a_tool(const Packs *packs, Str api_version, Str kind)
{
    Str group, version;
    /* A kubeconfig, and the settings of one of Kustomize's own plugins. */
    if (!str_cut(api_version, '/', &group, &version))
        return (str_is(kind, "Config") && str_is(api_version, "v1")) ||
               str_is(api_version, "builtin");
    if (kube_api_index(api_version, kind) < kube_api_count())
        return false;
    Scratch scratch;
    const KnownApi *api = packs_api(scratch_open(&scratch), packs, group);
    bool is_local = api && api->local;
    scratch_close(&scratch);
    return is_local;
}

static bool is_builtin_version(Str api_version)
{
    Str group, version;
    if (!str_cut(api_version, '/', &group, &version))
        return str_is(api_version, "v1");
    return kube_group_is_builtin(group) || str_ends(group, S(".k8s.io"));
}

/* Installers have settings with `apiVersion: v1` and a `metadata.name` too. Nothing else in them is
 * a field of any kind of that version. */
static bool has_foreign_body(const Node *root)
{
    size_t foreign = 0;
    NODE_EACH_PAIR (pair, root) {
        Str key = node_text(&pair->key);
        if (STR_IN(key, "spec", "data", "stringData", "binaryData", "subsets", "secrets"))
            return false;
        foreign += !STR_IN(key, "apiVersion", "metadata");
    }
    return foreign > 2 && str_is(node_text_at(root, "apiVersion"), "v1");
}

DocumentClass classify_document(const Packs *packs, const Node *root)
{
    Str api_version = node_text(meant_field(root, "apiVersion"));
    Str kind = node_text(meant_field(root, "kind"));
    const Node *metadata = meant_field(root, "metadata");
    if (is_for_a_tool(packs, api_version, kind) ||
        node_get(node_get(metadata, "annotations"), "config.kubernetes.io/local-config"))
        return DOCUMENT_TOOL_INPUT;
    if (kind.len && node_get(root, "sops"))
        return DOCUMENT_ENCRYPTED;
    if (api_version.len && kind.len &&
        (metadata || is_builtin_version(api_version) || node_get(root, "items")))
        return DOCUMENT_OBJECT;

    /* `kind: Deployment` with a name is an object that has lost its apiVersion, and the reverse. */
    KubeApi api;
    bool has_name = node_get(metadata, "name");
    if (has_name && (kind.len || !has_foreign_body(root)) &&
        (is_builtin_version(api_version) || kube_api_find_kind(kind, KUBE_NEWEST_MINOR, &api)))
        return DOCUMENT_OBJECT;
    bool has_type = api_version.len || kind.len, has_body = metadata || node_get(root, "spec");
    return has_type && has_body ? DOCUMENT_FRAGMENT : DOCUMENT_OTHER;
}
