/* Gathers the edits that might cure a fault, from the moves that its check suggests. */
#include "search/fix/propose.h"

#include "search/fix/verdict.h"
#include "syntax/yaml/outline.h"

enum { COST_PER_RANK = 2, MOST_SHIFTS = 4, MOST_PARTS = 24 };

/* A block that slips to the left takes in the keys that follow it, so only its start may have to
 * move. Here that is `labels` and `app`:
 *     metadata:
 *     labels:
 *       app: a
 *       name: a */
static void propose_parts(Proposals *out, Shift shift)
{
    OutlineLines lines = outline_read(out->arena, shift.lines);
    for (size_t end = 1; end < MIN(lines.len, MOST_PARTS); end++) {
        long home = (long)lines.items[0].yaml.indent + shift.columns;
        shift.lines.end = lines.items[end - 1].span.end;
        if (end == 1 || (long)lines.items[end].yaml.indent == home)
            propose_shift(out, shift, SHIFT_COST + MOST_SHIFTS * COST_PER_RANK + (int)end);
    }
}

/* A block that stands beside its key may be right, and the key too deep:
 *     valueFrom:
 *         fieldRef:
 *         fieldPath: spec.nodeName */
static void propose_parent(Proposals *out, Shift shift)
{
    if (shift.lines.start == 0)
        return;
    Span above = source_line_at(shift.lines.source, shift.lines.start - 1);
    YamlLine key = yaml_line_read(span_text(above));
    if (key.key.len && !key.value.len)
        propose_shift(out, (Shift){above, -shift.columns},
                      SHIFT_COST + MOST_SHIFTS * COST_PER_RANK);
}

Proposals propose_for_fault(Arena *a, const Diag *fault)
{
    Proposals proposals = {.arena = a};
    if (rule_is_about_layout(fault->rule))
        propose_line_breaks(&proposals, fault);
    else
        propose_ungluing(&proposals, fault);
    for (size_t i = 0; i < MIN(fault->shifts.len, MOST_SHIFTS); i++)
        propose_shift(&proposals, fault->shifts.items[i], SHIFT_COST + (int)i * COST_PER_RANK);
    if (fault->shifts.len && fault->shifts.items[0].columns > 0) {
        propose_parts(&proposals, fault->shifts.items[0]);
        propose_parent(&proposals, fault->shifts.items[0]);
    }
    return proposals;
}
