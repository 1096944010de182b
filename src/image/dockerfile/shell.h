/* Takes a shell script apart into simple commands, to see what it does. Nothing is run, and control
 * flow is not followed: a command that it governs is marked as conditional. */
#ifndef PREFLIGHT_IMAGE_DOCKERFILE_SHELL_H
#define PREFLIGHT_IMAGE_DOCKERFILE_SHELL_H

#include "image/dockerfile/words.h"

typedef struct {
    StrVec words;
    StrVec spellings;    /* for each word, the view into the script that gave it */
    StrVec outputs;      /* the files that it redirects to */
    Variables variables; /* with the assignments that precede it */
    bool conditional;
    bool may_fail; /* the script goes on regardless: `||`, `|` or `&` follows */
} ShellCommand;

typedef struct {
    Arena *arena;
    Str rest;
    Variables *variables;
    int blocks, cases, parentheses;
    bool after_or;
    StrVec heredocs; /* whose bodies start on the next line */
} ShellReader;

ShellReader shell_reader(Arena *a, Str script, const Variables *environment);
/* False at the end. Assignments are carried out, not returned. */
bool shell_next(ShellReader *reader, ShellCommand *command);

/* Whether a program of this name or path is a Bourne shell. */
bool shell_is_program(Str program);
/* The index of the script in `sh -ec SCRIPT`; 0 if the words are not of that form. */
size_t shell_script_index(const StrVec *argv);
/* Whether the shell has a command of this name built in. */
bool shell_is_builtin(Str name);

#endif
