/* ELF headers, version tables and `#!` lines. */
#include "syntax/executable/executable.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    /* One reader serves every file of a layer, so it serves every input here. */
    static Arena buffers;
    static ExecutableReader *reader;
    if (!reader)
        reader = executable_reader_new(&buffers);
    Executable program;
    Str why;
    executable_read(reader, a, stream_from_memory(a, input), &program, &why);
}
