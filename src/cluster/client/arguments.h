/* Which words of a command line a snapshot can do without. No shape tells the password in
 * `--login hunter` from a mode, so a word stays only if some check may read it. */
#ifndef PREFLIGHT_CLUSTER_CLIENT_ARGUMENTS_H
#define PREFLIGHT_CLUSTER_CLIENT_ARGUMENTS_H

#include "diag/secrets/marks.h"

/* One `command` or `args`: `ArgumentReader reader = {marks, patterns};` */
typedef struct {
    Marks *marks;
    const StrVec *patterns; /* of the words that the packs know programs and settings by */
    Str previous;           /* private: the last word of this command; empty at its start */
} ArgumentReader;

/* Marks what no check reads of the list's next item, which lies in the text of the marks. */
void arguments_mark_unread(ArgumentReader *reader, Str item);

#endif
