/* One environment serves a release, so that each expression is parsed once. */
#include "lint/cel/expressions.h"

#include "base/core/buf.h"
#include "diag/secrets/mask.h"
#include "kube/cel/library.h"
#include "lint/schema/fields.h"

enum { MESSAGE_BYTES = 240, EXPRESSION_BYTES = 160 };

static void *new_environment(Lint *lint, Arena *a)
{
    (void)lint;
    return kube_cel_environment(a);
}

const CelProgram *expression_compile(Lint *lint, const Node *text)
{
    return cel_compile(lint_shared(lint, "CEL", new_environment), node_text(text));
}

CelResult expression_evaluate(Lint *lint, Arena *a, const Node *text, const CelScope *scope)
{
    return cel_evaluate(a, lint_shared(lint, "CEL", new_environment),
                        expression_compile(lint, text), scope);
}

static Str on_one_line(Arena *a, Str text, size_t most)
{
    Buf line = {.arena = a};
    for (Str word; line.len <= most && str_next_word(&text, &word);)
        buf_printf(&line, "%s%.*s", line.len ? " " : "", STR_ARG(word));
    return str_excerpt(a, buf_str(&line), most);
}

static Str computed_message(Lint *lint, const Node *rule, const CelScope *masked)
{
    const Node *text = node_get(rule, "messageExpression");
    CelValue message =
        text ? expression_evaluate(lint, lint->arena, text, masked).value : cel_null();
    return message.kind == CEL_STRING && !str_has_char(message.text, '\n') ? str_trim(message.text)
                                                                           : S("");
}

Str expression_complaint(Lint *lint, const Node *rule, const char *key, CelValue result,
                         const CelScope *masked)
{
    Arena *a = lint->arena;
    Str code = on_one_line(a, node_text_at(rule, key), EXPRESSION_BYTES);
    if (result.kind == CEL_ERROR)
        return str_format(a, "`%.*s` fails with \"%.*s\"", STR_ARG(code), STR_ARG(result.text));
    Str message =
        str_or(computed_message(lint, rule, masked), str_trim(node_text_at(rule, "message")));
    if (!message.len)
        return str_format(a, "`%.*s` is false", STR_ARG(code));
    return str_strip_suffix(on_one_line(a, message, MESSAGE_BYTES),
                            message.len > MESSAGE_BYTES ? S("") : S("."));
}

void expression_note_code(Diag *d, const Node *rule, const char *key)
{
    Str code = on_one_line(d->arena, node_text_at(rule, key), EXPRESSION_BYTES);
    if (!str_contains(d->message, code))
        diag_note(d, "the expression is `%.*s`", STR_ARG(code));
}

Str expression_why_unknown(Arena *a, CelValue unknown)
{
    return str_format(
        a, "the result depends on %.*s; ask the server with `kubectl apply --dry-run=server`",
        STR_ARG(unknown.text));
}

Span expression_span(const Lint *lint, const Node *place)
{
    return place ? field_span(place) : object_span(lint->object);
}

void expression_label_reads(Diag *d, const CelResult *result)
{
    for (size_t i = 0; i < result->read_count; i++)
        if (result->reads[i]->span.start != d->at.start)
            diag_label(d, result->reads[i]->span, "it also reads this");
}

bool expression_hides_secrets(Arena *scratch, const Node *scalar)
{
    ArenaMark mark = arena_mark(scratch);
    bool is_secret = mask_is_secret(scratch, scalar->span);
    arena_rewind(scratch, mark);
    return is_secret;
}

bool expression_hides_text(Arena *scratch, const Node *scalar)
{
    (void)scratch;
    return node_is_string(scalar);
}
