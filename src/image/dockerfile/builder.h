/* The state that the files of this folder share while they go through a stage's instructions. */
#ifndef PREFLIGHT_IMAGE_DOCKERFILE_BUILDER_H
#define PREFLIGHT_IMAGE_DOCKERFILE_BUILDER_H

#include "image/dockerfile/dockerfile.h"
#include "image/dockerfile/shell.h"

typedef struct {
    Arena *arena;
    Dockerfile *dockerfile;
    Variables globals;  /* the ARGs before the first FROM */
    Variables for_from; /* those, and as empty text each ARG that only a stage declares */
    StrVec stage_names;
    Stage *stage;
    bool has_own_cmd;
    Map virtual_packages; /* apk's --virtual names, each with a StrVec */
    size_t change_count;
} Builder;

/* One command of a RUN. */
typedef struct {
    Builder *builder;
    const JoinedText *script; /* that the spellings point into; may be NULL */
    Span at;
    Str folder; /* the working directory */
    ShellCommand command;
} RunCommand;

/* builder.c */
Expander builder_expander(const Builder *b);
Change *builder_add(Builder *b, Change change);
/* The stage as it is now. */
const Image *builder_snapshot(Builder *b);
Str builder_workdir(const Builder *b);
/* An absolute path. Unknown text stays in it. */
Str builder_path(const Builder *b, Str folder, Str path);
/* The folder that a path surely lies in, whatever its wildcards and unknown parts stand for. */
Str builder_known_folder(Str path);
bool builder_is_plain_path(Str path);
/* What --build-context gives under that name, which counts before stages and images; or NULL. */
const Image *builder_find_context(Builder *b, Str name, Platform platform);
Stage *builder_find_stage(const Builder *b, Str name);
const Image *builder_find_image(Builder *b, Str reference, Platform platform);
void builder_create_folder(Builder *b, Str path, Span at);
/* The expanded arguments, in either form. `spellings` may be NULL. */
StrVec builder_arguments(const Builder *b, const Instruction *instruction, StrVec *spellings);

/* stages.c */
ImageCommand builder_command(const Builder *b, const Instruction *instruction);

/* copy.c */
void copy_apply(Builder *b, const Instruction *instruction);
/* Records what a --from names. */
CopySource copy_origin(Builder *b, Str from, Span at);

/* run.c */
void run_apply(Builder *b, const Instruction *instruction);
Span run_word_span(const RunCommand *run, size_t index);
/* Records a command whose effect is not modelled. */
void run_unmodelled(const RunCommand *run, ChangeKind kind);

/* packages.c and compilers.c: each is false if the command is not one of theirs. */
bool packages_apply(const RunCommand *run);
bool compilers_apply(const RunCommand *run);

/* contents.c */
ImageFile stage_lookup(const Image *image, ImageQuery *query, Str path);

#endif
