/* What the kernel would make of a file that it is asked to run. */
#ifndef PREFLIGHT_SYNTAX_EXECUTABLE_EXECUTABLE_H
#define PREFLIGHT_SYNTAX_EXECUTABLE_EXECUTABLE_H

#include "base/archive/stream.h"

/* Of an ELF file we hold its start and the part around its dynamic section. Version needs that
 * lie elsewhere stay unknown. */
enum {
    EXECUTABLE_HEAD_BYTES = 8 << 20,
    EXECUTABLE_WINDOW_BYTES = 56 << 20,
};

typedef enum {
    EXECUTABLE_UNKNOWN,
    EXECUTABLE_TEXT, /* text, or nothing, with no `#!` at its start */
    EXECUTABLE_SCRIPT,
    EXECUTABLE_ELF,
    EXECUTABLE_MACH_O,
    EXECUTABLE_WINDOWS,
} ExecutableKind;

typedef enum { LIBC_UNKNOWN, LIBC_NONE, LIBC_GLIBC, LIBC_MUSL } Libc;

/* Versions of glibc are given by their second number: 34 is 2.34, and 0 is none or unknown. */
typedef struct {
    ExecutableKind kind;
    Str arch;
    Str interpreter; /* an ELF file's loader; for a script, its first line after the `#!` */
    uint32_t glibc_needed;
    uint32_t glibc_defined; /* the newest version that a C library offers */
    /* For a program that a Dockerfile builds. */
    bool is_built;
    Libc linked_to;
    bool linkage_guessed; /* it may turn out static, and need neither loader nor glibc */
    uint32_t glibc_built; /* it may need anything up to this */
} Executable;

/* Holds the buffers, which are reused from file to file. */
typedef struct ExecutableReader ExecutableReader;
ExecutableReader *executable_reader_new(Arena *a);

/* Reads as much of a file as it takes. False only if the stream fails. */
bool executable_read(ExecutableReader *reader, Arena *a, Stream file, Executable *out, Str *why);

/* 34 for "2.34" and "2.34.1"; 0 for anything else. */
uint32_t glibc_version_parse(Str text);

#endif
