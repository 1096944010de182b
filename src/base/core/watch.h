/* Lets a caller see which files some work depends on. base/os/file.h shows the thread's watch each
 * path that it is asked about, and the pool hands the watch on to the threads that help. So the
 * work itself need not know, unless it keeps what it read for other work: see watch_note. */
#ifndef PREFLIGHT_BASE_CORE_WATCH_H
#define PREFLIGHT_BASE_CORE_WATCH_H

#include <stdatomic.h>

#include "base/core/source.h"

typedef enum {
    ACCESS_LOOK,  /* whether the path is there, and what it is */
    ACCESS_READ,  /* a file's bytes */
    ACCESS_LIST,  /* a folder's names */
    ACCESS_CLUE,  /* not a path: whether any file of the repository says this, such as a CRD's name
                   */
    ACCESS_IMAGE, /* not a path: whether any manifest of the repository names such an image */
    ACCESS_CHART, /* not a path: the charts of this name, in whatever folder */
} Access;

/* The functions are called from any thread, and are not watched themselves. */
typedef struct Watch {
    bool (*matters)(const void *data, Access access, Str path);
    /* May be NULL. The file to find at `path` in place of what is there, or NULL: its real path,
     * and its bytes with a NUL after them. Listings do not show it, and its accesses never matter.
     */
    const Source *(*substitute)(const void *data, Str path);
    const void *data;
    atomic_bool touched; /* an access mattered */
} Watch;

/* Sets the thread's watch, which may be NULL, and returns the one before. */
Watch *watch_swap(Watch *watch);
Watch *watch_current(void);

/* Whoever answers from a cache calls this with what the answer rests on. */
void watch_note(Access access, Str path);
const Source *watch_substitute(Str path);

/* Whether there is a watch, and no access has mattered so far. Work that has read all that it is
 * going to may then stop, since nobody wants its result. */
bool watch_is_untouched(void);

#endif
