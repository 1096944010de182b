/* What rules/images says of base images, packages and commands. docs/images.md has the format.
 * Patterns are those of the packs: `*` stands for anything. */
#ifndef PREFLIGHT_IMAGE_OCI_KNOWLEDGE_H
#define PREFLIGHT_IMAGE_OCI_KNOWLEDGE_H

#include "image/oci/image.h"

/* Each is a path, or the name of a file in one of the system's folders for programs. */
typedef struct {
    StrVec has, lacks, probably_lacks;
} FileLists;

typedef struct {
    Str codename, version;
    uint32_t glibc;
} SystemRelease;

typedef struct {
    Str name;
    Libc libc;
    PackageManager manager;
    StrVec folders;       /* it has no file outside these */
    StrVec empty_folders; /* that may be there too */
    FileLists files;
    VEC(SystemRelease) releases;
} BaseSystem;

typedef struct Stock {
    StrVec names, tags;
    const BaseSystem *system; /* NULL: nothing is known but `files` */
    bool extended;            /* it adds to the system, so only its own `lacks` holds */
    FileLists files;
    uint32_t glibc;
    ImageSetting user, workdir;
    ImageCommand cmd;
} Stock;

typedef struct {
    PackageManager manager; /* MANAGER_NONE: any */
    StrVec names, brings, depends, may_depend, recommends;
} PackageRule;

typedef struct {
    VEC(const BaseSystem *) systems;
    VEC(Stock) images;
    VEC(PackageRule) packages;
    StrVec mirrors, tracked, common, injected, inert_commands, local_commands;
} ImageKnowledge;

/* Reads the user's files, which take precedence, and the embedded ones. On false, `*why` starts
 * with the file and line. */
bool image_knowledge_load(Arena *a, const StrVec *user_files, ImageKnowledge *out, Str *why);

/* Whether a path is one that an entry of such a list stands for. */
bool file_list_has(const StrVec *list, Str path);

/* The image that a reference names; NULL if the rules do not describe it. */
Image *stock_find(Arena *a, const ImageKnowledge *knowledge, Str reference);
/* An image of which only these files are known. */
Image *stock_from_files(Arena *a, Str reference, const FileLists *files);

typedef enum { BRINGS_NOT, BRINGS_MAYBE, BRINGS_SURELY } Brings;

/* NULL if the rules do not describe the package. */
const PackageRule *package_find(const ImageKnowledge *knowledge, PackageManager manager, Str name);
/* Whether installing it, with what it pulls in, brings the file. */
Brings package_brings(const ImageKnowledge *knowledge, PackageManager manager, Str name,
                      bool recommends, Str path);
/* Whether removing the packages that match a pattern, and those that need them, takes it away. */
bool package_removal_takes(const ImageKnowledge *knowledge, PackageManager manager, Str pattern,
                           Str path);

#endif
