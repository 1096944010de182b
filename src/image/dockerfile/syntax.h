/* A Dockerfile's text as a list of instructions, read as BuildKit reads it. */
#ifndef PREFLIGHT_IMAGE_DOCKERFILE_SYNTAX_H
#define PREFLIGHT_IMAGE_DOCKERFILE_SYNTAX_H

#include "base/core/source.h"

/* Past these, reading unwinds through guard_fail. */
enum { DOCKERFILE_SIZE_LIMIT = 4 << 20, DOCKERFILE_INSTRUCTION_LIMIT = 5000 };

typedef enum {
    KEYWORD_ADD,
    KEYWORD_ARG,
    KEYWORD_CMD,
    KEYWORD_COPY,
    KEYWORD_ENTRYPOINT,
    KEYWORD_ENV,
    KEYWORD_EXPOSE,
    KEYWORD_FROM,
    KEYWORD_HEALTHCHECK,
    KEYWORD_LABEL,
    KEYWORD_MAINTAINER,
    KEYWORD_ONBUILD,
    KEYWORD_RUN,
    KEYWORD_SHELL,
    KEYWORD_STOPSIGNAL,
    KEYWORD_USER,
    KEYWORD_VOLUME,
    KEYWORD_WORKDIR,
} Keyword;

/* Lines put together, with the place in the file of each byte. */
typedef struct {
    const Source *source;
    Str text;
    const uint32_t *offsets;
} JoinedText;

/* `part` is a view into `joined->text`. The span ends with the line on which it starts. */
Span joined_span(const JoinedText *joined, Str part);

typedef struct {
    Str name;
    JoinedText body; /* with LF line endings */
} Heredoc;

typedef struct {
    Keyword keyword;
    JoinedText line; /* without comments and continuations */
    StrVec flags;    /* views into `line`, with their dashes */
    Str arguments;   /* likewise */
    bool is_json;
    StrVec json;
    VEC(Heredoc) heredocs;
} Instruction;

typedef struct {
    Span at;
    Str message, help;
} SyntaxFault;

typedef struct {
    const Source *source;
    char escape;
    VEC(Instruction) instructions; /* the sound ones */
    VEC(SyntaxFault) faults;
    bool foreign; /* a template, or written for another front end: its faults prove nothing */
} DockerfileSyntax;

DockerfileSyntax dockerfile_parse(Arena *a, const Source *source);
/* Whether files of this name are Dockerfiles. */
bool dockerfile_name_matches(Str path);

/* Its first line. */
Span instruction_span(const Instruction *instruction);
/* Takes the next word off `*rest`, as written: quoted white space does not end it. */
bool dockerfile_next_word(Str *rest, char escape, Str *word);

#endif
