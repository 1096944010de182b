/* A slip is known by the parser's fault and by the text at its place. */
#include "lint/template/syntax_wording.h"

#define COMMENT_HELP "write `{{/* text */}}` or `{{- /* text */ -}}`"

static const struct {
    TemplateSyntaxFault fault;
    const char *text;    /* that the error's span starts with */
    const char *message; /* NULL keeps the parser's */
    const char *help;
} wordings[] = {
    {TEMPLATE_SYNTAX_BAD_CHARACTER, "-", "a name cannot have a `-` in it",
     "read such a key with `index`, as in `index .Values \"my-key\"`; a trim marker needs a "
     "space before it, as in ` -}}`"},
    {TEMPLATE_SYNTAX_BAD_CHARACTER, "}", "this action is closed with one `}`",
     "close it with `}}`"},
    {TEMPLATE_SYNTAX_BAD_CHARACTER, "=", "`=` needs a space before it", "write `$name = value`"},
    {TEMPLATE_SYNTAX_UNEXPECTED_TOKEN, "}", "this action is closed with one `}`",
     "close it with `}}`"},
    {TEMPLATE_SYNTAX_UNEXPECTED_TOKEN, "{", "an action is opened inside another",
     "inside `{{ }}`, write the value without braces, or use parentheses"},
    {TEMPLATE_SYNTAX_UNEXPECTED_TOKEN, "=", "templates have no `==`", "write `eq A B`"},
    {TEMPLATE_SYNTAX_UNEXPECTED_TOKEN, "!", "templates have no `!` or `!=`",
     "write `not A`, or `ne A B`"},
    {TEMPLATE_SYNTAX_UNEXPECTED_TOKEN, "&", "templates have no `&&`", "write `and A B`"},
    {TEMPLATE_SYNTAX_UNEXPECTED_TOKEN, "/", "a comment must follow `{{` or `{{- ` at once",
     COMMENT_HELP},
    {TEMPLATE_SYNTAX_TEXT_AFTER_COMMENT, "", "a comment must be followed at once by `}}` or ` -}}`",
     COMMENT_HELP},
    {TEMPLATE_SYNTAX_BAD_CHARACTER_CONSTANT, "", "single quotes hold one character, not a string",
     "use double quotes"},
    {TEMPLATE_SYNTAX_BAD_NUMBER, "-", NULL, "a trim marker needs a space after it: `{{- `"},
    {TEMPLATE_SYNTAX_UNDEFINED_VARIABLE, "", NULL,
     "a variable lasts from its `:=` to the `end` of the block that declares it"},
    {TEMPLATE_SYNTAX_UNCLOSED_ACTION, "", "this `{{` is never closed", "close it with `}}`"},
    {TEMPLATE_SYNTAX_UNCLOSED_PARENTHESIS, "", "this `(` is never closed", "add the `)`"},
    {TEMPLATE_SYNTAX_STRAY_END, "", "this `end` closes nothing",
     "remove it, or look above for an `if`, `with` or `range` that is missing"},
    {TEMPLATE_SYNTAX_STRAY_ELSE, "", "this `else` belongs to no open `if`, `with` or `range`",
     "look above for an `end` or an `else` too many"},
};

void template_explain_syntax(Diag *d, const TemplateError *error)
{
    if (error->syntax == TEMPLATE_SYNTAX_UNDEFINED_VARIABLE &&
        STR_IN(error->name, "$labels", "$value")) {
        d->help = S("if this is meant for Prometheus, hide it from Helm: {{`{{ $labels.x }}`}}; "
                    "otherwise declare the variable with `:=`");
        return;
    }
    if (str_ends(d->message, S("has no `end`")))
        d->help = S("close it with `{{ end }}`");
    if (str_ends(d->message, S(" in else")))
        d->help = S("`else` takes no condition: write `else if`");
    for (size_t i = 0; i < COUNT(wordings); i++) {
        if (error->syntax != wordings[i].fault ||
            !str_starts(span_text(error->span), str_from(wordings[i].text)))
            continue;
        d->message = str_or(str_from(wordings[i].message), d->message);
        d->help = str_from(wordings[i].help);
        return;
    }
}
