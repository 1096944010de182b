/* Turns a parser's complaint into the mistake behind it. */
#include "base/core/utf8.h"
#include "lint/yaml/indentation.h"
#include "syntax/yaml/line.h"
#include "syntax/yaml/stray.h"

enum { JOINED_KEY_LINES = 40 };

#define TRIM_MARKER_HELP \
    "a trim marker (`{{-` or `-}}`) between the two removes the line break: take its `-` away"

typedef struct {
    Lint *lint;
    Arena *scratch;
    const YamlError *error;
    Span line; /* where the parser noticed */
    YamlLine yaml;
} Failure;

static Diag *say(const Failure *f, Span at, const char *message, const char *help)
{
    Diag *d = lint_report(f->lint, at, "%s", message);
    d->blame = BLAME_TEMPLATE;
    d->help = str_from(help);
    return d;
}

static bool problem_has(const Failure *f, const char *words)
{
    return str_contains(f->error->problem, str_from(words));
}

static bool context_has(const Failure *f, const char *words)
{
    return str_contains(f->error->context, str_from(words));
}

static Span span_in_line(const Failure *f, Str part)
{
    size_t start = (size_t)(part.ptr - f->line.source->text.ptr);
    return span_of(f->line.source, start, start + part.len);
}

static const char *quoting_help(const Failure *f)
{
    return f->line.source->trace ? "put the value in quotes; in a template, pipe it to `quote`"
                                 : "put the value in quotes";
}

static Diag *explain_stray_line(Lint *lint, Span document, uint32_t failed_at)
{
    StrayLine stray = yaml_find_stray_line(document, failed_at);
    const Failure f = {lint};
    if (stray.kind == STRAY_CONFLICT_MARKER)
        return say(&f, stray.line, STRAY_CONFLICT_CAUSE, STRAY_CONFLICT_HELP);
    /* In rendered text, the others are a script that has lost its indentation. */
    if (stray.kind == STRAY_NONE || document.source->trace)
        return NULL;
    return say(&f, stray.line,
               stray.kind == STRAY_SLASHES
                   ? "`//` starts no comment in JSON or YAML"
                   : "this is a shell's prompt or command, pasted along with the YAML",
               "delete the line");
}

static Diag *explain_encoding(const Failure *f)
{
    if (problem_has(f, "control characters"))
        return say(f, f->error->at, "YAML does not allow this control character",
                   "remove it, or write it as an escape inside double quotes");
    if (!problem_has(f, "UTF-8") && !problem_has(f, "invalid Unicode character"))
        return NULL;
    if (problem_has(f, "escape"))
        return NULL;
    Span at = f->error->at;
    size_t invalid = utf8_find_invalid(span_text(f->line));
    if (invalid != STR_NONE)
        at = span_of(at.source, f->line.start + invalid, f->line.start + invalid + 1);
    return say(f, at, "this byte is not UTF-8, so Helm and kubectl refuse the file",
               "save the file as UTF-8; comments count too");
}

static Diag *explain_character(const Failure *f)
{
    Span at = f->error->at;
    Str character = span_text(at);
    if (str_is(character, "\t") || problem_has(f, "tab character"))
        return say(f, at, "a tab is used where YAML allows only spaces", "replace it with spaces");
    if (str_starts(str_drop(at.source->text, at.start), S("```")))
        return say(f, at, "this is a Markdown fence, and no part of the YAML", "delete the line");
    if (problem_has(f, "cannot start any token")) {
        Diag *d = lint_report(f->lint, at, "an unquoted value cannot start with `%.*s`",
                              STR_ARG(character));
        d->blame = BLAME_TEMPLATE;
        d->help = str_from(quoting_help(f));
        return d;
    }
    if (context_has(f, "scanning an alias") || context_has(f, "scanning an anchor"))
        return say(f, f->error->context_at, "an unquoted value cannot start with `*` or `&`",
                   quoting_help(f));
    if (problem_has(f, "unknown anchor"))
        return say(f, at, "`*` starts an alias, and no anchor above has this name",
                   "define the anchor earlier in this document, or put the value in quotes");
    if (problem_has(f, "found '?'"))
        return say(f, at, "inside brackets, a value with `?` needs quotes", quoting_help(f));
    if (problem_has(f, "escape") || problem_has(f, "hexdecimal"))
        return say(f, at, "this backslash starts no valid escape inside double quotes",
                   "double the backslash, or use single quotes");
    if (problem_has(f, "infinity"))
        return say(f, at, "Kubernetes has no infinite or undefined numbers", quoting_help(f));
    return NULL;
}

static bool spans_lines(Span from, Span to)
{
    return str_contains(span_text(span_of(from.source, from.start, to.start)), S("\n"));
}

/* A quote that is left open swallows lines up to the next quote, and fails after that one. */
static Span find_open_quote(const Failure *f)
{
    Span document = f->error->document, line = f->line;
    Str before = span_text(span_of(line.source, line.start, f->error->at.start));
    char quote = (char)(before.len ? before.ptr[before.len - 1] : 0);
    if ((quote != '"' && quote != '\'') || str_count_char(before, quote) != 1)
        return (Span){0};
    size_t opening =
        str_find_last_char(span_text(span_of(line.source, document.start, line.start)), quote);
    if (opening == STR_NONE)
        return (Span){0};
    Span at = span_of(line.source, document.start + opening, document.start + opening + 1);
    Str value = yaml_line_read(span_text(source_line_at(line.source, at.start))).value;
    return value.ptr == span_text(at).ptr ? at : (Span){0};
}

static Diag *explain_unclosed(const Failure *f)
{
    const YamlError *error = f->error;
    Span quote = context_has(f, "quoted scalar") ? error->context_at : find_open_quote(f);
    if (quote.source)
        return say(f, quote, "this quote is never closed", "add the closing quote");
    if (str_starts(f->yaml.value, S("{{")) || str_starts(str_trim(span_text(f->line)), S("{{")))
        return say(f, error->at, "`{{` opens two maps here: this is template text, not YAML",
                   "render the template first, or put the value in quotes");
    if (!context_has(f, "a flow"))
        return NULL;
    if (str_starts(f->yaml.value, S("[map[")))
        return say(f, span_in_line(f, f->yaml.value),
                   "a list is printed in Go's notation, as `[map[...]]`, which is not YAML",
                   "pipe it to `toYaml` and `nindent`, or to `toJson`");
    if (!error->context_at.source || context_has(f, "flow node"))
        return say(f, error->at, "a value is missing inside these brackets",
                   "look for a doubled comma, or a bracket that is not closed");
    Diag *d = say(f, spans_lines(error->context_at, error->at) ? error->context_at : error->at,
                  "this bracket is not closed, or a comma is missing inside it",
                  "add the comma or the closing bracket; if the value is text, put it in quotes");
    if (spans_lines(error->context_at, error->at))
        diag_label(d, error->at, "reading fails here");
    return d;
}

static Diag *explain_rendered_line(const Failure *f, Span culprit, const char *what)
{
    Origin head, start, end;
    Span value = span_in_line(f, f->yaml.value);
    Span line = span_in_line(f, str_trim_left(span_text(f->line)));
    if (!span_trace(line, f->scratch, &head) || !span_trace(value, f->scratch, &start) ||
        !span_trace(culprit, f->scratch, &end))
        return NULL;
    Str action = span_text(end.template);
    bool same = start.template.source == end.template.source &&
                (start.literal ? start.template.end == end.template.end
                               : start.template.start == end.template.start);
    bool block = str_contains(action, S("toYaml")) || str_contains(action, S("indent"));
    if (same && (end.literal || !block) && end.include_count == 0)
        return NULL;

    Diag *d = lint_report(f->lint, culprit, "%s is glued to the end of the line above", what);
    diag_label(d, line, "to this line");
    bool plain_indent =
        end.indent.source && end.indent.start != head.indent.start &&
        str_ends(str_slice(end.indent.source->text, 0, end.indent.start), S(" indent "));
    d->blame = end.literal && plain_indent ? BLAME_LAYOUT : BLAME_TEMPLATE;
    diag_help(d, end.literal && !plain_indent
                     ? TRIM_MARKER_HELP
                     : "start a new line before the block: pipe it to `nindent`");
    return d;
}

/* The fault lies in the value on the failing line itself. */
static Diag *explain_value(const Failure *f)
{
    Span at = f->error->at, value = span_in_line(f, f->yaml.value);
    if (!f->yaml.value.len || !(f->yaml.key.len || f->yaml.item) || at.start < value.start)
        return NULL;
    bool item = problem_has(f, "block sequence entries"), key = problem_has(f, "mapping values");
    Span culprit = key ? span_of(at.source, at.start - 1, at.start + 1) : at;
    Diag *glued = explain_rendered_line(f, culprit, item ? "a list item" : key ? "a key" : "text");
    if (glued)
        return glued;
    if (item)
        return say(f, at, "a list starts on the line of its key",
                   "start the list on the next line, or put the value in quotes");
    if (key)
        return say(f, at, "a second `: ` on one line reads as another key",
                   "put the value in quotes, or start the second key on a line of its own");
    if (context_has(f, "block scalar"))
        return say(f, at, "text follows `|` or `>` on the same line",
                   "start the text on the next line, or put the value in quotes");
    if (at.start > value.start)
        return say(f, at, "text follows the closing quote or bracket",
                   "put the whole value in one pair of quotes, and escape those inside it");
    return NULL;
}

static Diag *explain_missing_colon(const Failure *f, Span line)
{
    Str text = span_text(line), content = str_trim(text);
    YamlLine yaml = yaml_line_read(text);
    if (yaml.blank || yaml.key.len || (yaml.item && !yaml.value.len))
        return NULL;
    Span at = span_in_line(f, content);
    Origin origin;
    if (span_trace(at, f->scratch, &origin) && !origin.literal)
        return say(
            f, at, "this prints a bare value where a `key: value` line or a list item belongs",
            "guard it with `with` if the value can be empty; pipe a map or list to `toYaml`, "
            "and text of several lines to `nindent`");
    if (str_starts(content, S("-")) && !yaml.item)
        return say(f, at, "this list item has no space after its `-`", "add the space");
    if (str_contains(content, S(":\xC2\xA0")))
        return say(f, at, "this key has a no-break space (U+00A0) after its `:`",
                   "retype it as a space");
    if (str_contains(content, S(":")))
        return say(f, at, "this key has no space after its `:`", "add the space");
    return say(f, at, "this line is neither a `key: value` nor a list item",
               "add the `:` after the key, or `#` before a comment");
}

/* The line above that is neither blank nor a comment. */
static Span line_above(const Failure *f, Span line)
{
    while (line.start > f->error->document.start) {
        line = source_line_at(line.source, line.start - 1);
        if (!yaml_line_read(span_text(line)).blank)
            return line;
    }
    return (Span){line.source};
}

/* `name: {{- .Values.name }}` */
static Diag *explain_trimmed_space(const Failure *f, Span line)
{
    Str text = span_text(line);
    size_t colon = str_find_char(text, ':');
    Origin origin;
    if (colon == STR_NONE || colon + 1 == text.len || text.ptr[colon + 1] == ' ')
        return NULL;
    Span value = span_of(line.source, line.start + colon + 1, line.end);
    if (!span_trace(value, f->scratch, &origin))
        return NULL;
    for (size_t i = 0; i <= origin.include_count; i++) {
        Span call = i ? origin.includes[i - 1] : origin.template;
        Span written = source_line_at(call.source, call.start);
        Str key = str_trim_left(str_slice(text, 0, colon));
        if (str_starts(str_trim_left(span_text(written)), str_concat(f->scratch, key, S(": {{-"))))
            return say(f, span_in_line(f, str_trim(text)),
                       "a trim marker removes the space after this key's `:`",
                       "write `{{` instead of `{{-`; for a map or list, pipe it to `nindent`");
    }
    return NULL;
}

/* Whether the line goes on with the value of the one above it. */
static bool continues_value(const Failure *f, Span line)
{
    YamlLine above = yaml_line_read(span_text(line_above(f, line)));
    return above.value.len && yaml_line_read(span_text(line)).indent >
                                  (above.key.len ? above.key_indent : above.indent);
}

static bool opens_its_line(const Origin *origin)
{
    Span written = source_line_at(origin->template.source, origin->template.start);
    return origin->literal &&
           str_trim_left(span_text(written)).ptr == span_text(origin->template).ptr;
}

/* `{{- toYaml . | indent 8 | trim }}` on a line of its own. */
static bool is_action_trimmed_to_key(const Origin *origin)
{
    Str written = span_text(source_line_at(origin->template.source, origin->template.start));
    return !origin->literal && str_starts(str_trim_left(written), S("{{-")) &&
           str_contains(span_text(origin->template), S("indent"));
}

/* `# {{ toYaml .Values.x | indent 4 }}`: only the first line that it prints is a comment. */
static Diag *explain_commented_action(const Failure *f)
{
    Span content = span_in_line(f, str_trim(span_text(f->line)));
    Origin origin;
    if (!span_trace(content, f->scratch, &origin) || origin.literal || !origin.template.source)
        return NULL;
    Span written = source_line_at(origin.template.source, origin.template.start);
    if (!str_starts(str_trim_left(span_text(written)), S("#")))
        return NULL;
    return say(f, content, "`#` does not stop this action, and hides only the first line it prints",
               "delete it, or make it a template comment: `{{/* ... */}}`");
}

/* `spec:` and the key below it, once joined, read as one key: only a later line fails. */
static Diag *explain_joined_keys(const Failure *f)
{
    Span line = f->line;
    for (int n = 0; n < JOINED_KEY_LINES && line.start > f->error->document.start; n++) {
        line = n ? source_line_at(line.source, line.start - 1) : line;
        Str key = yaml_line_read(span_text(line)).key;
        size_t colon = str_find_char(key, ':');
        Origin origin;
        if (colon == STR_NONE)
            continue;
        Span second = span_in_line(f, str_drop(key, colon + 1));
        if (!span_trace(second, f->scratch, &origin))
            continue;
        if (opens_its_line(&origin))
            return say(f, second, "a key is glued to the end of the line above", TRIM_MARKER_HELP);
        if (is_action_trimmed_to_key(&origin))
            return say(f, second, "this block is glued to the key above it",
                       "write `{{` instead of `{{-`, or use `nindent` without `trim`");
    }
    return NULL;
}

/* `{}` and the key below it. */
static Diag *explain_key_after_brackets(const Failure *f)
{
    Str content = str_trim(span_text(f->line));
    Origin origin;
    if (!str_starts(content, S("{}")) && !str_starts(content, S("[]")))
        return NULL;
    Span rest = span_in_line(f, str_drop(content, 2));
    if (content.len == 2 || !span_trace(rest, f->scratch, &origin) || !opens_its_line(&origin))
        return NULL;
    return say(f, rest, "a key is glued to the end of the line above", TRIM_MARKER_HELP);
}

static bool prints_empty_collection(const Failure *f, Span line)
{
    Str content = str_trim(span_text(line));
    Origin origin;
    return STR_IN(content, "{}", "[]") &&
           span_trace(span_in_line(f, content), f->scratch, &origin) && !origin.literal;
}

/* `toYaml` of an empty map, at the column of the keys above or below it. No move cures that. */
static Diag *explain_empty_collection(const Failure *f, Span line)
{
    Span above = line_above(f, line);
    bool is_own = prints_empty_collection(f, line);
    if (!is_own && !prints_empty_collection(f, above))
        return NULL;
    YamlLine upper = yaml_line_read(span_text(above)), lower = yaml_line_read(span_text(line));
    Str empty = str_trim(span_text(is_own ? line : above));
    bool is_value_of_key_above = upper.key.len && !upper.value.len;
    bool is_among_its_like =
        str_is(empty, "[]") ? (upper.item || lower.item) && upper.indent == lower.indent
                            : !lower.item && MAX(upper.indent, upper.key_indent) == lower.indent;
    if (is_value_of_key_above || !is_among_its_like)
        return NULL;
    return say(f, span_in_line(f, empty),
               "an empty value is printed as `{}` or `[]`, which cannot stand beside other entries",
               "put the action inside a `with`, so that it prints nothing for an empty value");
}

static Diag *explain_structure(const Failure *f)
{
    const YamlError *error = f->error;
    Span at = problem_has(f, "could not find expected ':'") ? error->context_at : error->at;
    Span above = line_above(f, f->line);
    Str bare = str_trim(span_text(above));
    /* One word where a map begins is a key that lacks its colon, or the space after it. */
    bool lone_word = problem_has(f, "mapping values") && !str_contains(bare, S(" ")) &&
                     !above.source->trace && !continues_value(f, above);
    Diag *d = lone_word ? explain_missing_colon(f, above) : NULL;
    d = d ? d : explain_trimmed_space(f, source_line_at(at.source, at.start));
    d = d ? d : explain_trimmed_space(f, above);
    d = d ? d : explain_commented_action(f);
    d = d ? d : explain_key_after_brackets(f);
    d = d ? d : explain_empty_collection(f, source_line_at(at.source, at.start));
    d = d ? d : explain_joined_keys(f);
    d = d ? d : indentation_report(f->lint, f->scratch, error->document, at.start);
    if (!d)
        d = explain_missing_colon(f, source_line_at(at.source, at.start));
    if (!d && problem_has(f, "mapping values") && !yaml_line_read(bare).item)
        d = explain_missing_colon(f, above);
    if (d || !(f->yaml.item || f->yaml.key.len))
        return d;

    const char *message = f->yaml.item ? "this list item stands where no list is open"
                          : context_has(f, "block collection")
                              ? "this key stands among the items of a list"
                              : "this key lines up with no map above it";
    d = say(f, span_in_line(f, str_trim(span_text(f->line))), message,
            "line it up with its siblings; a key holds either one value, a list or a map");
    d->blame = BLAME_LAYOUT;
    if (above.end)
        diag_label(d, span_in_line(f, bare), "it follows this line");
    return d;
}

static Diag *explain_generally(const Failure *f)
{
    const YamlError *error = f->error;
    Diag *d =
        lint_report(f->lint, error->at, "this is not valid YAML: %.*s", STR_ARG(error->problem));
    d->blame = BLAME_TEMPLATE;
    diag_help(d, "correct this line, or put its text in quotes");
    if (error->context_at.source && spans_lines(error->context_at, error->at))
        diag_label(d, error->context_at, "%.*s", STR_ARG(error->context));
    return d;
}

static bool is_about_structure(const Failure *f)
{
    return problem_has(f, "expected") || problem_has(f, "not allowed in this context");
}

static void explain_error(Lint *lint, const YamlError *error)
{
    Scratch scratch;
    Failure f = {lint, scratch_open(&scratch), error,
                 source_line_at(error->at.source, error->at.start)};
    f.yaml = yaml_line_read(span_text(f.line));

    Diag *d = explain_stray_line(lint, error->document, error->at.start);
    d = d ? d : explain_encoding(&f);
    d = d ? d : explain_character(&f);
    d = d ? d : explain_unclosed(&f);
    if (!d && is_about_structure(&f)) {
        d = problem_has(&f, "could not find expected ':'") ? NULL : explain_value(&f);
        d = d ? d : explain_structure(&f);
    }
    d = d ? d : explain_generally(&f);
    if (problem_has(&f, "<document start>"))
        diag_note(d, "Helm and kubectl stop reading the document here, without a word");
    scratch_close(&scratch);
}

static void check_root(Lint *lint, const YamlDocument *document)
{
    const Node *root = document->root;
    if (node_is_map(root))
        return;
    if (explain_stray_line(lint, source_line_at(root->span.source, root->span.start),
                           root->span.start))
        return;
    Diag *d = lint_report(lint, root->span, "this document is %s, not a Kubernetes object",
                          node_kind_name(root));
    d->blame = BLAME_TEMPLATE;
    diag_help(d, node_is_list(root) ? "separate objects with `---`, or wrap them in a `kind: List`"
                                    : "remove the stray text, or turn it into a comment");
}

static void check_document(Lint *lint, const YamlDocument *document)
{
    check_root(lint, document);
    Span separator = yaml_find_unseen_separator(document->span);
    if (!separator.source)
        return;
    Diag *d = lint_report(lint, separator,
                          "lines end in CR alone here, so kubectl and Helm do not see this `---`, "
                          "and no document after the first is installed");
    d->blame = BLAME_TEMPLATE;
    diag_help(d, "save the file with LF or CRLF line ends");
}

const Check check_yaml_syntax = {
    .id = "yaml-syntax",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_BAD_SYNTAX,
    .fix = FIX_LAYOUT,
    .summary = "the YAML does not parse",
    .why = "Helm and kubectl refuse the file, or silently drop the rest of the document. Their "
           "message names the line where the parser gave up; preflight moves the lines around it "
           "until the object is sound, and reports the one that is wrong. `--fix` moves it, if "
           "no other move is sound too.",
    .bad = "volumeMounts:\n  - name: run\n    mountPath: /run\n- name: log\n  mountPath: /var/log",
    .good =
        "volumeMounts:\n  - name: run\n    mountPath: /run\n  - name: log\n    mountPath: /var/log",
    .on_yaml_error = explain_error,
    .on_document = check_document,
};
