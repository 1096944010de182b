/* The scan of a setting's value does the work. */
#include "diag/secrets/said.h"

#include "base/core/buf.h"
#include "diag/secrets/scan.h"
#include "diag/secrets/shape.h"

Marks said_marks(Arena *a, Str text, Speaker speaker)
{
    if (speaker == SAID_BY_KUBERNETES)
        return scan_value(a, S("name"), text);
    Marks marks = scan_value(a, S(""), text);
    /* The scan shows what stands before a colon as a key. In `bad key Zq81mmXk: denied` it is none.
     */
    for (Str word; str_next_word(&text, &word);)
        if (str_ends(word, S(":")))
            marks_set(&marks, shape_doubtful_part(str_strip_suffix(word, S(":"))), true);
    return marks;
}

Str said_mask(Arena *a, Str text, Speaker speaker, Str stand_in)
{
    Marks marks = said_marks(a, text, speaker);
    Buf out = {.arena = a};
    for (Str rest = text, run; rest.len;)
        buf_add(&out, marks_next_run(&marks, &rest, &run) ? stand_in : run);
    return buf_str(&out);
}

Speaker said_in_event(Str reason)
{
    bool quotes_program =
        STR_IN(reason, "Unhealthy", "ProbeWarning") || str_ends(reason, S("Hook"));
    return quotes_program ? SAID_BY_PROGRAM : SAID_BY_KUBERNETES;
}

Speaker said_at_end(Str reason)
{
    return STR_IN(reason, "StartError", "ContainerCannotRun") ? SAID_BY_KUBERNETES
                                                              : SAID_BY_PROGRAM;
}
