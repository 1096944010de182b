/* Tells a Go-templated manifest from a plain one that only carries templates as data (alert rules,
 * ConfigMaps, Argo parameters), and from other template languages. */
#include "input/discover/discover.h"
#include "input/discover/wrapped.h"

typedef enum { ACTION_OTHER, ACTION_GO, ACTION_FOREIGN } ActionKind;

static bool reads_data(Str word)
{
    while (word.len && (word.ptr[0] == '(' || word.ptr[0] == '$'))
        word = str_drop(word, 1);
    return word.len > 1 && word.ptr[0] == '.' && char_is_alpha(word.ptr[1]);
}

/* `action` is what stands between the braces. */
static ActionKind classify_action(Str action)
{
    ActionKind kind = ACTION_OTHER;
    action = str_strip_prefix(action, S("-"));
    for (Str word; str_next_word(&action, &word);) {
        /* A file of a chart that has lost its Chart.yaml has values that we cannot guess at. */
        if (str_contains(word, S(".Values.")) || str_contains(word, S(".Release.")))
            return ACTION_FOREIGN;
        if (reads_data(word))
            kind = ACTION_GO;
    }
    return kind;
}

static ActionKind classify_line(Str line)
{
    ActionKind kind = ACTION_OTHER;
    for (size_t open; (open = str_find(line, S("{{"))) != STR_NONE;) {
        bool has_dollar = open && line.ptr[open - 1] == '$';
        line = str_drop(line, open + 2);
        size_t close = MIN(str_find(line, S("}}")), line.len);
        ActionKind found = has_dollar ? ACTION_OTHER : classify_action(str_slice(line, 0, close));
        kind = MAX(kind, found);
        line = str_drop(line, close);
    }
    return kind;
}

/* `"{{ .Images.Get "agent" }}"` is no YAML until it is rendered. */
static bool action_ends_string(Str value)
{
    Str action = str_drop(value, MIN(str_find(value, S("{{")), value.len));
    action = str_slice(action, 0, str_find(action, S("}}")));
    size_t quote = str_find_char(action, '"');
    return str_starts(value, S("\"")) && quote != STR_NONE && action.ptr[quote - 1] != '\\';
}

/* `args: [--port, {{ .Port }}]`, but not `args: ["--format={{ .Name }}"]`. */
static bool has_bare_action_in_brackets(Str value)
{
    Str before = str_slice(value, 0, str_find(value, S("{{")));
    bool is_in_brackets = str_starts(before, S("[")) || str_starts(before, S("{"));
    char open_quote = 0;
    for (size_t i = 0; i < before.len; i++)
        if (before.ptr[i] == open_quote)
            open_quote = 0;
        else if (!open_quote && str_has_char(S("\"'"), before.ptr[i]))
            open_quote = before.ptr[i];
    return is_in_brackets && !open_quote;
}

/* Whether the file could not be applied as it stands. */
static bool must_be_rendered(Str line, const YamlLine *yaml)
{
    if (str_starts(str_trim_left(line), S("{{")) || str_starts(yaml->value, S("{{")))
        return true;
    if (action_ends_string(yaml->value) || has_bare_action_in_brackets(yaml->value))
        return true;
    bool is_quoted = str_starts(yaml->value, S("\"")) || str_starts(yaml->value, S("'"));
    if (str_is(yaml->key, "image"))
        return !is_quoted;
    return STR_IN(yaml->key, "name", "namespace") && yaml->key_indent <= 2;
}

bool operator_template_recognise(Str text)
{
    bool found = false, has_kind = false, has_version = false;
    Wrapped wrapped = {0};
    if (!str_contains(text, S("{{")))
        return false;
    for (Str line; str_next_line(&text, &line);) {
        YamlLine yaml = yaml_line_read(line);
        Str content = str_trim(line);
        if (wrapped_takes(&wrapped, line, &yaml) || yaml.blank)
            continue;
        /* Release notes that quote a manifest. */
        if (str_starts(content, S("```")))
            return false;
        has_kind |= str_is(yaml.key, "kind");
        has_version |= str_is(yaml.key, "apiVersion");
        ActionKind kind = classify_line(line);
        if (kind == ACTION_FOREIGN || str_starts(content, S("{%")))
            return false;
        found |= kind == ACTION_GO && must_be_rendered(line, &yaml);
    }
    return found && has_kind && has_version;
}
