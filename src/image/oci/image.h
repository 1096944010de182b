/* One view of what an image holds, whether it was read, is built by a Dockerfile, or is described
 * in rules/. Read-only once made, so threads may share it. */
#ifndef PREFLIGHT_IMAGE_OCI_IMAGE_H
#define PREFLIGHT_IMAGE_OCI_IMAGE_H

#include "base/core/source.h"
#include "syntax/executable/executable.h"
#include "syntax/executable/platform.h"

#define IMAGE_DEFAULT_PATH S("/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin")

/* A question that takes more steps than this is answered with "unknown". */
enum { IMAGE_QUERY_STEP_LIMIT = 100000 };

typedef enum { PRESENCE_UNKNOWN, PRESENCE_YES, PRESENCE_PROBABLY_NOT, PRESENCE_NO } Presence;
typedef enum { ENTRY_UNKNOWN, ENTRY_FILE, ENTRY_DIRECTORY, ENTRY_SYMLINK, ENTRY_SPECIAL } EntryKind;
typedef enum { MANAGER_NONE, MANAGER_APT, MANAGER_RPM, MANAGER_APK } PackageManager;

/* A zeroed one says that nothing is known. */
typedef struct {
    Presence presence;
    EntryKind kind;
    Str link;
    bool mode_known, owner_known;
    uint32_t mode, uid;
    Executable program;
    Span origin;       /* the Dockerfile text that makes it, removes it, or might have made it */
    bool may_be_stale; /* found beside a Dockerfile, where the build may first replace it */
                       /* Set by image_find. */
    Str path;          /* with links resolved */
    bool dangles;      /* the path is a link to something that is not there */
    bool loops;
} ImageFile;

/* ENTRYPOINT or CMD. */
typedef struct {
    bool known;
    bool shell_form;
    StrVec argv;
    Span at;
} ImageCommand;

/* A value is unknown when its base is, or when it holds a variable that is. */
typedef struct {
    bool known;
    Str text;
    Span at;
} ImageSetting;

typedef struct {
    ImageCommand entrypoint, cmd;
    ImageSetting user, workdir, path;
    StrVec env; /* NAME=VALUE; of a repeated name, the last counts */
    StrVec volumes;
    StrVec shell;      /* for a Dockerfile that starts from it; empty for /bin/sh */
    bool has_triggers; /* ONBUILD, likewise */
} ImageConfig;

typedef struct {
    Arena *arena;
    size_t steps;
} ImageQuery;

typedef struct Image Image;
struct Image {
    Str name;          /* a reference or a path, for messages */
    Span at;           /* a Dockerfile's last FROM; for an image that was read, its name */
    Platform platform; /* empty for a Dockerfile that builds for any */
    ImageConfig config;

    /* For telling which component it is. */
    StrVec references; /* its own, and those of its bases */
    StrVec landmarks;  /* files that it was built to hold */
    Str recipe;        /* the Dockerfile's text, or its environment */

    Str system; /* "Debian GNU/Linux 12 (bookworm)"; may be empty */
    Libc libc;
    uint32_t glibc; /* as in executable.h */
    PackageManager manager;
    StrVec packages; /* from its dpkg or apk database */
    bool users_known;
    Str users; /* see image_user_id */

    /* What is at a clean, absolute path whose folders are no links. */
    ImageFile (*lookup)(const Image *image, ImageQuery *query, Str path);
    const struct FileTree *tree; /* if it was read */
    const struct Stage *stage;   /* if a Dockerfile builds it */
    const struct Stock *stock;   /* if rules describe it */
};

/* An image of which nothing is known. */
Image *image_new(Arena *a, Str name);

/* What an absolute path leads to, following links inside the image. Whatever lies at or below
 * one of the `covered` paths (volumes; may be NULL) is unknown. */
ImageFile image_find(const Image *image, Arena *a, Str path, const StrVec *covered);
/* The same, as a part of a question that is already being answered. */
ImageFile image_resolve(const Image *image, ImageQuery *query, Str rest, const StrVec *covered);

/* A user's number, from the number itself or by its name in /etc/passwd. `user` may have a group.
 */
Presence image_user_id(const Image *image, Str user, uint64_t *uid);
/* False if the configuration does not set it. */
bool image_env(const ImageConfig *config, Str name, Str *value);

static inline bool presence_is_absent(Presence presence)
{
    return presence == PRESENCE_NO || presence == PRESENCE_PROBABLY_NOT;
}

#endif
