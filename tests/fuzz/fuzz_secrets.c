/* The masking of files, lines and --set arguments. */
#include "diag/secrets/mask.h"
#include "diag/secrets/stand_in.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    /* A patch pairs the masked lines with the real ones. */
    Str masked = mask_file(a, input, &(StrVec){0});
    require(str_count_char(masked, '\n') == str_count_char(input, '\n'));

    const Source *source = source_new(a, S("a.yaml"), input);
    Span line = mask_window(span_of(source, input.len / 2, input.len / 2));
    require(mask_line(a, line, (Span){0}, NULL).len <= line.end - line.start);

    Inventory inventory = inventory_new(a, (TemplateSources){&source, 1, 1}, &(Map){0});
    for (AssignmentSyntax syntax = ASSIGNMENT_LIST; syntax <= ASSIGNMENT_LITERAL; syntax++)
        stand_in_assignments(&inventory, syntax, input);
    known_add(&inventory.known, span_text(line));
    require(known_hide(&inventory.known, a, input).len == input.len);
}
