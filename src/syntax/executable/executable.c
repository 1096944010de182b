/* Reads `#!` lines and ELF headers from a stream, which cannot be rewound. */
#include "syntax/executable/executable.h"

#include "syntax/executable/elf_format.h"

enum {
    SHEBANG_BYTES = 256,    /* as much as the kernel reads */
    HEADER_BYTES = 8 << 10, /* holds the program headers of any real file */
    WINDOW_TAIL_BYTES = 4 << 20,
    LOADER_PATH_LIMIT = 4096,
    VERSION_RECORD_LIMIT = 4096,
};

/* The bytes of the file from `start`, as far as they have been read. */
typedef struct {
    char *bytes;
    uint64_t start, len, cap;
} Range;

struct ExecutableReader {
    Arena *arena;
    Range head, window;
    Stream file;
    Str pending; /* taken from the stream but not yet passed */
    uint64_t offset;
    bool is_64, big_endian;
};

typedef struct {
    uint64_t type, offset, address, size;
} Segment;

ExecutableReader *executable_reader_new(Arena *a)
{
    ExecutableReader *r = NEW(a, ExecutableReader);
    r->arena = a;
    r->head = (Range){.bytes = arena_bytes(a, EXECUTABLE_HEAD_BYTES), .cap = EXECUTABLE_HEAD_BYTES};
    return r;
}

static void capture(Range *range, uint64_t offset, Str piece)
{
    uint64_t next = range->start + range->len;
    if (next < offset || next - offset >= piece.len || range->len == range->cap)
        return;
    Str part = str_slice(str_drop(piece, next - offset), 0, range->cap - range->len);
    memcpy(range->bytes + range->len, part.ptr, part.len);
    range->len += part.len;
}

static bool read_until(ExecutableReader *r, uint64_t end, Str *why)
{
    while (r->offset < end) {
        if (!r->pending.len && !stream_next(r->file, &r->pending, why))
            return false;
        if (!r->pending.len)
            break;
        Str piece = str_slice(r->pending, 0, MIN(end - r->offset, r->pending.len));
        capture(&r->head, r->offset, piece);
        capture(&r->window, r->offset, piece);
        r->offset += piece.len;
        r->pending = str_drop(r->pending, piece.len);
    }
    return true;
}

/* What we hold of the file from `offset` on. */
static Str held(const ExecutableReader *r, uint64_t offset)
{
    const Range *range = r->window.len && offset >= r->window.start ? &r->window : &r->head;
    if (offset - range->start >= range->len)
        return (Str){0};
    return str_drop((Str){range->bytes, range->len}, offset - range->start);
}

/* 0 where the bytes are not held. */
static uint64_t number(const ExecutableReader *r, uint64_t offset, size_t size)
{
    Str bytes = held(r, offset);
    uint64_t value = 0;
    for (size_t i = 0; bytes.len >= size && i < size; i++)
        value = value << 8 | (unsigned char)bytes.ptr[r->big_endian ? i : size - 1 - i];
    return value;
}

#define MEMBER(r, base, Type, name) \
    number(r, (base) + offsetof(Type, name), sizeof(((Type *)0)->name))
#define FIELD(r, base, Type, name) \
    ((r)->is_64 ? MEMBER(r, base, Elf64_##Type, name) : MEMBER(r, base, Elf32_##Type, name))

static Str string_at(const ExecutableReader *r, uint64_t offset)
{
    Str text, rest;
    return str_cut(str_slice(held(r, offset), 0, LOADER_PATH_LIMIT), '\0', &text, &rest) ? text
                                                                                         : (Str){0};
}

static Str architecture(const ExecutableReader *r)
{
    switch (FIELD(r, 0, Ehdr, e_machine)) {
    case EM_X86_64:
        return S("amd64");
    case EM_386:
        return S("386");
    case EM_AARCH64:
        return S("arm64");
    case EM_ARM:
        return S("arm");
    case EM_PPC64:
        return r->big_endian ? S("ppc64") : S("ppc64le");
    case EM_S390:
        return r->is_64 ? S("s390x") : S("s390");
    case EM_RISCV:
        return r->is_64 ? S("riscv64") : S("riscv");
    case EM_LOONGARCH:
        return S("loong64");
    default:
        return (Str){0};
    }
}

static bool segment_at(const ExecutableReader *r, uint64_t index, Segment *out)
{
    uint64_t size = r->is_64 ? sizeof(Elf64_Phdr) : sizeof(Elf32_Phdr);
    uint64_t table = FIELD(r, 0, Ehdr, e_phoff), at = table + index * size;
    if (index >= FIELD(r, 0, Ehdr, e_phnum) || table > HEADER_BYTES || at + size > HEADER_BYTES)
        return false;
    *out = (Segment){.type = FIELD(r, at, Phdr, p_type),
                     .offset = FIELD(r, at, Phdr, p_offset),
                     .address = FIELD(r, at, Phdr, p_vaddr),
                     .size = FIELD(r, at, Phdr, p_filesz)};
    return true;
}

static bool find_segment(const ExecutableReader *r, uint64_t type, Segment *out)
{
    for (uint64_t i = 0; segment_at(r, i, out); i++)
        if (out->type == type && out->size)
            return true;
    return false;
}

/* The file offset of the table that a dynamic entry points to; 0 if there is none. */
static uint64_t find_table(const ExecutableReader *r, const Segment *dynamic, uint64_t wanted)
{
    uint64_t step = r->is_64 ? sizeof(Elf64_Dyn) : sizeof(Elf32_Dyn);
    for (uint64_t i = 0; i < MIN(dynamic->size / step, VERSION_RECORD_LIMIT); i++) {
        uint64_t at = dynamic->offset + i * step, tag = FIELD(r, at, Dyn, d_tag);
        if (tag == DT_NULL)
            break;
        if (tag != wanted)
            continue;
        uint64_t address = FIELD(r, at, Dyn, d_ptr);
        Segment load;
        for (uint64_t s = 0; segment_at(r, s, &load); s++)
            if (load.type == PT_LOAD && address - load.address < load.size)
                return load.offset + (address - load.address);
    }
    return 0;
}

uint32_t glibc_version_parse(Str text)
{
    Str minor, patch;
    uint64_t value;
    str_cut(str_drop(text, 2), '.', &minor, &patch);
    return str_starts(text, S("2.")) && str_to_u64(minor, &value) && value < 1000 ? (uint32_t)value
                                                                                  : 0;
}

static uint32_t newer(uint32_t version, Str name)
{
    uint32_t other = str_starts(name, S("GLIBC_")) ? glibc_version_parse(str_drop(name, 6)) : 0;
    return MAX(version, other);
}

/* Records are chained by offsets, where 0 ends the chain. */
static uint64_t chain(uint64_t at, uint64_t step)
{
    return step ? at + step : 0;
}

static uint32_t newest_needed(const ExecutableReader *r, uint64_t need, uint64_t strings)
{
    uint32_t newest = 0;
    for (int budget = VERSION_RECORD_LIMIT; need && budget-- > 0;) {
        uint64_t item = chain(need, MEMBER(r, need, Elf64_Verneed, vn_aux));
        for (; item && budget-- > 0; item = chain(item, MEMBER(r, item, Elf64_Vernaux, vna_next)))
            if (!(MEMBER(r, item, Elf64_Vernaux, vna_flags) & VER_FLG_WEAK))
                newest =
                    newer(newest, string_at(r, strings + MEMBER(r, item, Elf64_Vernaux, vna_name)));
        need = chain(need, MEMBER(r, need, Elf64_Verneed, vn_next));
    }
    return newest;
}

static uint32_t newest_defined(const ExecutableReader *r, uint64_t definition, uint64_t strings)
{
    uint32_t newest = 0;
    for (int budget = VERSION_RECORD_LIMIT; definition && budget-- > 0;) {
        uint64_t item = definition + MEMBER(r, definition, Elf64_Verdef, vd_aux);
        newest = newer(newest, string_at(r, strings + MEMBER(r, item, Elf64_Verdaux, vda_name)));
        definition = chain(definition, MEMBER(r, definition, Elf64_Verdef, vd_next));
    }
    return newest;
}

/* The tables come before the section that says where they are, so both must be held. */
static bool read_past(ExecutableReader *r, const Segment *dynamic, Str *why)
{
    uint64_t end = MIN(dynamic->offset, UINT64_MAX / 2) + WINDOW_TAIL_BYTES;
    if (end > EXECUTABLE_HEAD_BYTES) {
        if (!r->window.bytes)
            r->window.bytes = arena_bytes(r->arena, EXECUTABLE_WINDOW_BYTES);
        r->window.cap =
            MIN(end - (EXECUTABLE_HEAD_BYTES - LOADER_PATH_LIMIT), EXECUTABLE_WINDOW_BYTES);
        r->window.start = end - r->window.cap;
    }
    return read_until(r, end, why);
}

static bool read_elf(ExecutableReader *r, Arena *a, Executable *out, Str *why)
{
    r->is_64 = r->head.bytes[EI_CLASS] == ELFCLASS64;
    r->big_endian = r->head.bytes[EI_DATA] == ELFDATA2MSB;
    *out = (Executable){.kind = EXECUTABLE_ELF, .arch = architecture(r)};
    Segment loader, dynamic;
    bool has_loader = find_segment(r, PT_INTERP, &loader);
    bool is_dynamic = find_segment(r, PT_DYNAMIC, &dynamic);
    if (is_dynamic && !read_past(r, &dynamic, why))
        return false;
    if (has_loader)
        out->interpreter = str_copy(a, string_at(r, loader.offset));
    uint64_t strings = is_dynamic ? find_table(r, &dynamic, DT_STRTAB) : 0;
    if (strings) {
        out->glibc_needed = newest_needed(r, find_table(r, &dynamic, DT_VERNEED), strings);
        out->glibc_defined = newest_defined(r, find_table(r, &dynamic, DT_VERDEF), strings);
    }
    return true;
}

static ExecutableKind kind_of(Str start)
{
    if (str_starts(start, S("#!")))
        return EXECUTABLE_SCRIPT;
    if (str_starts(start, S(ELFMAG)))
        return start.len >= EI_NIDENT + 4 ? EXECUTABLE_ELF : EXECUTABLE_UNKNOWN;
    if (str_starts(start, S("\xcf\xfa\xed\xfe")))
        return EXECUTABLE_MACH_O;
    if (!str_has_char(start, '\0'))
        return EXECUTABLE_TEXT;
    return str_starts(start, S("MZ")) ? EXECUTABLE_WINDOWS : EXECUTABLE_UNKNOWN;
}

bool executable_read(ExecutableReader *r, Arena *a, Stream file, Executable *out, Str *why)
{
    r->file = file;
    r->pending = (Str){0};
    r->offset = r->head.len = r->window.len = r->window.cap = 0;
    if (!read_until(r, HEADER_BYTES, why))
        return false;
    Str start = str_slice(held(r, 0), 0, SHEBANG_BYTES), line, rest;
    *out = (Executable){.kind = kind_of(start)};
    if (out->kind == EXECUTABLE_SCRIPT) {
        str_cut(str_drop(start, 2), '\n', &line, &rest);
        out->interpreter = str_copy(a, line);
    }
    return out->kind != EXECUTABLE_ELF || read_elf(r, a, out, why);
}
