/* The files and folders that a script or Makefile writes. */
#include "input/resolve/clues_readers.h"

#include "base/os/path.h"
#include "input/resolve/script_variables.h"

/* envsubst < a.tpl > a.yaml; curl -o a.yaml; cp b.yaml a.yaml; or a Makefile's rule `a.yaml:` */
static void find_made_files(Clues *clues, Str path, Str line)
{
    bool is_rule = !str_starts(line, S("\t")) && !clues_is_yaml(path);
    bool copies = false;
    Str before = {0};
    for (Str word; str_next_word(&line, &word) && !str_starts(word, S("#")); before = word) {
        copies |= STR_IN(str_strip_prefix(word, S("@")), "cp", "mv", "ln");
        bool is_last =
            STR_IN(str_slice(str_trim(line), 0, 2), "", "&&", "\\") || str_ends(word, S(";"));
        bool is_output = STR_IN(before, ">", "-o", "-O", "-Lo", "--output", "tee", "touch");
        bool is_target = is_rule && !before.len && str_ends(word, S(":"));
        bool is_written = str_starts(word, S(">")) || is_output || is_target || (copies && is_last);
        if (!is_written)
            continue;
        Str tail = clues_fixed_tail(str_strip_suffix(str_strip_prefix(word, S(">")), S(":")));
        /* `deploy:` is no file, and `cp a.yaml base` does not make a folder. */
        if (path_extension(tail).len)
            clues_note(clues, &clues->made_files, tail, path);
    }
}

/* `name` is empty for files whose names the script does not spell out. */
static void note_made_in(Clues *clues, Str path, Str folder, Str name)
{
    Str tail =
        clues_fixed_tail(str_strip_suffix(clues_unquote(str_strip_suffix(folder, S(";"))), S("/")));
    if (!tail.len || path_extension(tail).len)
        return;
    Scratch scratch;
    Str made = str_join(scratch_open(&scratch), (Str[]){tail, name}, 2, S("/"));
    clues_note(clues, &clues->made_files, made, path);
    scratch_close(&scratch);
}

/* Takes from `line` up to the end of the command that it starts with. */
static StrVec take_operands(Arena *a, Str *line)
{
    StrVec operands = {0};
    for (Str word; str_next_word(line, &word) && !str_has_char(S("&|;#\\>"), word.ptr[0]);) {
        if (!str_starts(word, S("-")))
            VEC_PUSH(a, &operands, word);
        if (str_ends(word, S(";")))
            break;
    }
    return operands;
}

/* cp a.yaml b.yaml config/samples */
static void note_copies(Clues *clues, Str path, const StrVec *operands)
{
    for (size_t i = 0; i + 1 < operands->len; i++) {
        Str name = path_base(clues_unquote(operands->items[i]));
        note_made_in(clues, path, operands->items[operands->len - 1],
                     str_is_alnum_or(name, "._-") ? name : S(""));
    }
}

/* A script names only the folder that it copies to or makes, or that a generator fills:
 *     controller-gen crd output:crd:artifacts:config=config/crd/bases
 *     operator-sdk generate kustomize manifests */
static void find_filled_folders(Clues *clues, Arena *scratch, Str path, Str line)
{
    if (str_starts(str_trim_left(line), S("#")))
        return;
    if (str_contains(line, S(" generate kustomize manifests")))
        note_made_in(clues, path, S("config/manifests/bases"), S(""));
    for (Str word, option, folder; str_next_word(&line, &word) && !str_starts(word, S("#"));) {
        Str command = str_strip_prefix(word, S("@"));
        if (STR_IN(command, "cp", "mv", "ln")) {
            StrVec operands = take_operands(scratch, &line);
            note_copies(clues, path, &operands);
        } else if (str_is(command, "mkdir")) {
            StrVec folders = take_operands(scratch, &line);
            VEC_EACH (each, &folders)
                note_made_in(clues, path, *each, S(""));
        } else if (str_starts(word, S("output:")) && str_cut(word, '=', &option, &folder)) {
            note_made_in(clues, path, folder, S(""));
        }
    }
}

/* A variable may be set otherwise by the caller, so each line counts also as it is written. */
void clues_from_outputs(Clues *clues, Str path, Str text)
{
    Scratch scratch;
    ScriptVariables variables = {.arena = scratch_open(&scratch)};
    for (Str line; str_next_line(&text, &line);) {
        Str expanded = clues_is_yaml(path) ? line : script_variables_expand(&variables, line);
        find_made_files(clues, path, line);
        if (expanded.ptr != line.ptr)
            find_made_files(clues, path, expanded);
        find_filled_folders(clues, variables.arena, path, expanded);
    }
    scratch_close(&scratch);
}
