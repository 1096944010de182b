/* Only events are read: libfyaml's documents are slow on wide maps and refuse duplicate keys. */
#include "syntax/yaml/strict.h"

#include <libfyaml.h>
#include <stdio.h>

typedef struct {
    char problem[160];
    int line; /* from 1; 0 until there is an error */
} Complaint;

static void ignore_output(struct fy_diag *diag, void *user, const char *text, size_t length)
{
    (void)diag, (void)user, (void)text, (void)length;
}

static bool read_events(struct fy_diag *diag, Str text, Complaint *complaint)
{
    struct fy_parse_cfg config = {.flags = FYPCF_QUIET | FYPCF_JSON_NONE, .diag = diag};
    struct fy_parser *parser = fy_parser_create(&config);
    bool started = parser && fy_parser_set_string(parser, text.ptr, text.len) == 0;
    for (struct fy_event *event; started && (event = fy_parser_parse(parser));)
        fy_parser_event_free(parser, event);

    void *cursor = NULL;
    const struct fy_diag_error *first = fy_diag_errors_iterate(diag, &cursor);
    if (first) {
        snprintf(complaint->problem, sizeof complaint->problem, "%s", first->msg);
        complaint->line = MAX(first->line, 1);
    }
    if (parser)
        fy_parser_destroy(parser);
    return started;
}

bool yaml_strict_accepts(Arena *a, Span text, YamlError *error)
{
    struct fy_diag_cfg config;
    fy_diag_cfg_default(&config);
    config.fp = NULL;
    config.output_fn = ignore_output;
    struct fy_diag *diag = fy_diag_create(&config);
    Complaint complaint = {0};
    if (diag)
        fy_diag_set_collect_errors(diag, true);
    bool read = diag && read_events(diag, span_text(text), &complaint);
    if (diag)
        fy_diag_destroy(diag);
    if (!read)
        guard_out_of_memory();
    if (!complaint.line)
        return true;

    Str rest = span_text(text), line = rest;
    for (int i = 0; i < complaint.line; i++)
        str_next_line(&rest, &line);
    line = str_trim(line);
    size_t start = (size_t)(line.ptr - text.source->text.ptr);
    *error = (YamlError){str_copy(a, str_trim(str_from(complaint.problem))),
                         span_of(text.source, start, start + line.len), .document = text};
    return false;
}
