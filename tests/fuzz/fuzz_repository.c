/* The readers that go over a repository's files by lines: clues, placeholders and templates. */
#include "input/discover/discover.h"
#include "input/drivers/placeholders.h"
#include "input/resolve/clues.h"
#include "kube/placeholder.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    Clues clues = {.arena = a};
    clues_from_manifest(&clues, S("config/crd.yaml"), input);
    clues_from_code(&clues, S("cmd/main.go"), input);
    clues_from_code(&clues, S("hack/up.sh"), input);
    operator_template_recognise(input);

    /* Spans of the one text are used on the other. */
    Str parsable = placeholders_make_parsable(a, input);
    require(parsable.len == input.len);
    require(str_count_char(parsable, '\n') == str_count_char(input, '\n'));

    for (Str rest = input, line; str_next_line(&rest, &line);) {
        require(!placeholder_is_capitals(line) || placeholder_has_capitals(line));
        placeholder_is_marked(line);
    }
}
