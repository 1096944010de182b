/* Heuristics for what a file is. They only ever decide to leave a file alone. */
#include "input/discover/classify.h"

#include "base/os/path.h"
#include "syntax/yaml/line.h"

bool classify_is_data_file(Str path)
{
    return path_has_extension(path, ".yaml") || path_has_extension(path, ".yml") ||
           path_has_extension(path, ".json");
}

bool classify_mentions_object(Str text)
{
    if (str_starts(str_trim_left(text), S("{")) && str_contains(text, S("\"kind\"")))
        return str_contains(text, S("\"apiVersion\""));
    bool kind = false, companion = false;
    size_t top = STR_NONE;
    for (Str line; !(kind && companion) && str_next_line(&text, &line);) {
        YamlLine yaml = yaml_line_read(line);
        if (!yaml.key.len)
            continue;
        top = MIN(top, yaml.indent);
        /* One of them may be the very line that is mis-indented. */
        kind |= str_is(yaml.key, "kind") && yaml.key_indent <= top + (companion ? 4 : 0);
        companion |= STR_IN(yaml.key, "apiVersion", "metadata") && yaml.key_indent <= top;
    }
    return kind && companion;
}

static bool opens_tag(Str text)
{
    return STR_IN(str_slice(text, 0, 2), "{{", "{%", "{#", "<%") ||
           STR_IN(str_slice(text, 0, 3), "#@ ", "%{ ", "[[ ", "(( ");
}

/* Capitals that ask to be replaced, for a person or for sed: REPLACE_ME, YOUR_TOKEN_HERE. */
static bool asks_for_replacement(Str value)
{
    static const char *const words[] = {"REPLACE", "PLACEHOLDER", "CHANGE", "YOUR", "HERE", "TODO"};
    for (size_t i = 0; i < COUNT(words); i++) {
        size_t at = str_find(value, str_from(words[i]));
        if (at != STR_NONE && (at == 0 || !char_is_alpha(value.ptr[at - 1])))
            return true;
    }
    return false;
}

bool classify_has_placeholder(Str text)
{
    Str value = str_trim(text);
    if (value.len > 1 && (value.ptr[0] == '"' || value.ptr[0] == '\''))
        value = str_slice(value, 1, value.len - 1);
    size_t dollar = str_find_char(value, '$');
    bool variable = dollar != STR_NONE && dollar + 1 < value.len &&
                    (strchr("{(_", value.ptr[dollar + 1]) || char_is_alpha(value.ptr[dollar + 1]));
    bool bracketed = (str_starts(value, S("<")) && str_ends(value, S(">")) &&
                      !STR_IN(value, "<nil>", "<no value>")) ||
                     (str_starts(value, S("__")) && str_ends(value, S("__"))) ||
                     (str_starts(value, S("(")) && str_ends(value, S(")")));
    return variable || bracketed || asks_for_replacement(value) || str_contains(value, S("{{")) ||
           str_contains(value, S("<%"));
}

/* What printf or sed fills in: %s, %NAME%, @NAME@. */
static bool is_format_slot(Str value)
{
    Str mark = str_slice(value, 0, 1);
    return STR_IN(value, "%s", "%d", "%v", "%q") ||
           (STR_IN(mark, "%", "@") && value.len > 2 && str_ends(value, mark));
}

bool classify_is_template(Str text, const Span *failed_at)
{
    if (!failed_at)
        return str_starts(text, S("#@ ")) || str_contains(text, S("\n#@ "));
    Str failed = span_text(source_line_at(failed_at->source, failed_at->start));
    if (str_contains(failed, S("{{")) || str_contains(failed, S("{%")) ||
        str_starts(str_trim_left(failed), S("$")) || is_format_slot(yaml_line_read(failed).value))
        return true;

    size_t text_owner = STR_NONE; /* a script in a block scalar may hold anything */
    for (Str line; str_next_line(&text, &line);) {
        YamlLine yaml = yaml_line_read(line);
        if (str_trim(line).len == 0 || (text_owner != STR_NONE && yaml.indent > text_owner))
            continue;
        text_owner = yaml_line_opens_text(&yaml) ? yaml.indent : STR_NONE;
        if (opens_tag(str_trim_left(line)) || opens_tag(yaml.value) ||
            (!yaml.key.len && !yaml.item && str_starts(yaml.value, S("${"))))
            return true;
    }
    return false;
}

static bool is_tool_group(Str api_version, Str kind)
{
    Str group, version;
    if (!str_cut(api_version, '/', &group, &version))
        return str_is(kind, "Config") && str_is(api_version, "v1");
    return str_ends(group, S(".config.k8s.io")) ||
           STR_IN(group, "preflight", "config.kubernetes.io", "kind.x-k8s.io", "kubeadm.k8s.io",
                  "audit.k8s.io", "apiserver.k8s.io", "skaffold", "k3d.io", "eksctl.io",
                  "backstage.io", "troubleshoot.sh", "kpt.dev", "kuttl.dev", "chainsaw.kyverno.io",
                  "cli.kyverno.io", "k0sctl.k0sproject.io", "scorecard.operatorframework.io",
                  "controller-runtime.sigs.k8s.io");
}

DocumentClass classify_document(const Node *root)
{
    Str api_version = node_text(node_get(root, "apiVersion")),
        kind = node_text(node_get(root, "kind"));
    const Node *metadata = node_get(root, "metadata");
    if (is_tool_group(api_version, kind) || str_is(api_version, "builtin") ||
        node_get(root, "sops") ||
        node_get(node_get(metadata, "annotations"), "config.kubernetes.io/local-config"))
        return DOCUMENT_TOOL_INPUT;
    bool builtin_form = STR_IN(api_version, "v1", "apps/v1", "batch/v1") ||
                        str_contains(api_version, S(".k8s.io/"));
    if (api_version.len && kind.len && (metadata || builtin_form || node_get(root, "items")))
        return DOCUMENT_OBJECT;
    return (api_version.len || kind.len) && (metadata || node_get(root, "spec")) ? DOCUMENT_FRAGMENT
                                                                                 : DOCUMENT_OTHER;
}
