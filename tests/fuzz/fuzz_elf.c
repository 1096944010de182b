/* ELF headers, version tables and `#!` lines. */
#include "binary/executable.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* One reader serves every file of a layer, so it serves every input here. */
    static Arena buffers;
    static ExecutableReader *reader;
    if (!reader)
        reader = executable_reader_new(&buffers);
    Arena arena = {0};
    Executable program;
    Str why;
    executable_read(reader, &arena, stream_from_memory(&arena, (Str){(const char *)data, size}),
                    &program, &why);
    arena_release(&arena);
    return 0;
}
