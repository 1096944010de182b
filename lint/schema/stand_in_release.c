/* Judges the text again, with three letters in the place of the stand-in. */
#include "lint/schema/stand_in_release.h"

static Str with_short_release(const Lint *lint, Str text)
{
    bool is_stand_in = lint->release->is_chart && !lint->context->options->release.len &&
                       str_is(lint->release->name, "release-name");
    return is_stand_in ? str_replace(lint->arena, text, lint->release->name, S("app")) : text;
}

static void excuse(Diag *d)
{
    d->severity = MIN(d->severity, SEVERITY_WARNING);
    diag_note(
        d, "it fits with a shorter release name than `release-name`; pass yours with `--release`");
}

void stand_in_excuse_length(const Lint *lint, Diag *d, Str text, size_t most)
{
    if (d && with_short_release(lint, text).len <= most)
        excuse(d);
}

void stand_in_excuse_format(const Lint *lint, Diag *d, Str text, Format format)
{
    if (d && format_holds(format, with_short_release(lint, text)))
        excuse(d);
}
