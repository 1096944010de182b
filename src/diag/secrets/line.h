/* Private to the scan: finds secrets within one line, word by word. */
#ifndef PREFLIGHT_DIAG_SECRETS_LINE_H
#define PREFLIGHT_DIAG_SECRETS_LINE_H

#include "diag/secrets/marks.h"
#include "syntax/yaml/line.h"

typedef enum {
    RISK_LOW,         /* structure and names: only what looks like a credential is hidden */
    RISK_HIGH,        /* settings: only what is plainly harmless is shown */
    RISK_SECRET,      /* values are hidden, and keys shown */
    RISK_SECRET_TEXT, /* in a block scalar that is a secret: all is hidden */
} Risk;

/* What one line leaves for the next. Start from {marks}. */
typedef struct {
    const Marks *marks;
    bool in_flow_secret; /* the document says `kind: Secret` amid other keys, as JSON does */
    bool in_private_key;
    bool secret_follows;       /* the last word was such as `--password` */
    const char *password_flag; /* of the program that was last named: `-a` for redis-cli */
} LineScan;

/* In an object, the fields that hold settings: `env`, `args`, a probe. */
bool line_key_is_risky(Str key);
void line_mark(LineScan *s, Str text, const YamlLine *yaml, Risk risk);

#endif
