/* Plain words, and advice, for the slips that keep a template from parsing. */
#ifndef PREFLIGHT_LINT_TEMPLATE_SYNTAX_WORDING_H
#define PREFLIGHT_LINT_TEMPLATE_SYNTAX_WORDING_H

#include "diag/diag.h"
#include "template/engine/template.h"

/* `d` holds the parser's message, and keeps it unless the slip is a common one. */
void template_explain_syntax(Diag *d, const TemplateError *error);

#endif
