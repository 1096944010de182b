/* The parts of the ELF format that we read, under the names that its specification gives them.
 * Images hold ELF files whatever system we run on, and macOS has no <elf.h>. */
#ifndef PREFLIGHT_SYNTAX_EXECUTABLE_ELF_FORMAT_H
#define PREFLIGHT_SYNTAX_EXECUTABLE_ELF_FORMAT_H

#include <stdint.h>

#define ELFMAG "\177ELF"

/* The first bytes of the file say how wide its numbers are, and in which order their bytes come. */
enum { EI_CLASS = 4, EI_DATA = 5, EI_NIDENT = 16, ELFCLASS64 = 2, ELFDATA2MSB = 2 };

/* Processors. */
enum {
    EM_386 = 3,
    EM_PPC64 = 21,
    EM_S390 = 22,
    EM_ARM = 40,
    EM_X86_64 = 62,
    EM_AARCH64 = 183,
    EM_RISCV = 243,
    EM_LOONGARCH = 258,
};

/* Kinds of segment, and of entry in the dynamic one. */
enum { PT_LOAD = 1, PT_DYNAMIC = 2, PT_INTERP = 3 };
enum { DT_NULL = 0, DT_STRTAB = 5, DT_VERDEF = 0x6ffffffc, DT_VERNEED = 0x6ffffffe };

/* The file's header, as far as we read it. */
typedef struct {
    uint8_t e_ident[EI_NIDENT];
    uint16_t e_type, e_machine;
    uint32_t e_version, e_entry, e_phoff, e_shoff, e_flags;
    uint16_t e_ehsize, e_phentsize, e_phnum;
} Elf32_Ehdr;

typedef struct {
    uint8_t e_ident[EI_NIDENT];
    uint16_t e_type, e_machine;
    uint32_t e_version;
    uint64_t e_entry, e_phoff, e_shoff;
    uint32_t e_flags;
    uint16_t e_ehsize, e_phentsize, e_phnum;
} Elf64_Ehdr;

/* A segment. */
typedef struct {
    uint32_t p_type, p_offset, p_vaddr, p_paddr, p_filesz, p_memsz, p_flags, p_align;
} Elf32_Phdr;

typedef struct {
    uint32_t p_type, p_flags;
    uint64_t p_offset, p_vaddr, p_paddr, p_filesz, p_memsz, p_align;
} Elf64_Phdr;

/* An entry of the dynamic segment. */
typedef struct {
    uint32_t d_tag, d_ptr;
} Elf32_Dyn;

typedef struct {
    uint64_t d_tag, d_ptr;
} Elf64_Dyn;

/* The records of symbol versions are the same at both widths. A library that the file needs, and
 * one version, such as GLIBC_2.34, that it needs of that library: */
typedef struct {
    uint16_t vn_version, vn_cnt;
    uint32_t vn_file, vn_aux, vn_next;
} Elf64_Verneed;

typedef struct {
    uint32_t vna_hash;
    uint16_t vna_flags, vna_other;
    uint32_t vna_name, vna_next;
} Elf64_Vernaux;

enum { VER_FLG_WEAK = 2 };

/* A version that the file defines, and its name: */
typedef struct {
    uint16_t vd_version, vd_flags, vd_ndx, vd_cnt;
    uint32_t vd_hash, vd_aux, vd_next;
} Elf64_Verdef;

typedef struct {
    uint32_t vda_name, vda_next;
} Elf64_Verdaux;

#endif
