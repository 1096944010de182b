/* Follows the line that a template is writing, through every arm, to see where the next text or
 * block will land. A line is known only when all ways to a place agree. */
#ifndef PREFLIGHT_LINT_TEMPLATE_LAYOUT_H
#define PREFLIGHT_LINT_TEMPLATE_LAYOUT_H

#include "lint/template/static.h"
#include "syntax/yaml/line.h"

typedef enum {
    LINE_UNKNOWN,
    LINE_FRESH,   /* nothing but `spaces` since the last line break */
    LINE_WAITING, /* a key or item whose value has yet to come: `key: `, `- ` */
    LINE_ENTRY,   /* a whole key or list item */
    LINE_COMMENT,
} LineKind;

typedef struct {
    LineKind kind;
    size_t spaces;
} Line;

/* Called for each text and each action that prints, with the line so far. The first thing in a
 * `range` is visited again as on a later turn, where it follows the end of the loop's body. */
typedef void LayoutVisit(Lint *lint, const Statement *s, Line line, bool is_later_turn);
void layout_follow(Lint *lint, const Template *template, LayoutVisit *visit);

bool layout_is_key_line(const YamlLine *yaml);
/* `toYaml .x`, or `tpl (toYaml .x) $`. */
bool layout_dumps_yaml(const Expr *e);
/* The same through `indent` or `nindent`. */
bool layout_indents_dump(const Expr *e);
/* `toYaml .x | indent 2`: unlike `nindent`, it goes on in the line that it finds. */
bool layout_indents_in_line(const Expr *e);
/* The column to which a last `indent` or `nindent` moves the lines of `e`, or false. */
bool layout_indent_width(const Expr *e, size_t *width, bool *starts_line);

#endif
