/* A file is the archive's digest, a line break and the archive, so that one write stores both. Its
 * name is the version, escaped, since a stranger chose it. */
#include "input/fetch/cache.h"

#include "base/core/encoding.h"
#include "base/crypto/digest.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "input/fetch/versions.h"
#include "syntax/url/url.h"

#define ENDING S(".chart")

Str chart_cache_folder(Arena *a, Str root, Str url, Str name)
{
    if (!root.len)
        return root;
    Str key = digest_hex(a, DIGEST_SHA256, str_join(a, (Str[]){url, name}, 2, S("\n")));
    return path_join(a, root, str_concat(a, S("charts/"), key));
}

static Str file_of(Arena *a, Str folder, Str label)
{
    return path_join(a, folder, str_concat(a, percent_encode(a, label, ""), ENDING));
}

static StrVec labels_in(Arena *a, Str folder)
{
    DirEntries entries = {0};
    StrVec labels = {0};
    Str why, label;
    dir_list(a, folder, &entries, &why);
    VEC_EACH (entry, &entries) {
        if (str_ends(entry->name, ENDING) &&
            url_unescape(a, str_strip_suffix(entry->name, ENDING), &label))
            VEC_PUSH(a, &labels, label);
    }
    return labels;
}

bool chart_cache_read(Arena *a, Str folder, const ChartRequest *request, Download *out)
{
    if (!folder.len)
        return false;
    StrVec labels = labels_in(a, folder);
    Str text, digest, why;
    out->label = str_copy(a, str_or(request->tag, version_choose(a, &labels, request->version)));
    if (!out->label.len ||
        !file_read(a, file_of(a, folder, out->label), FILE_SIZE_LIMIT, &text, &why))
        return false;
    str_cut(text, '\n', &digest, &out->bytes);
    return str_eq(digest, digest_hex(a, DIGEST_SHA256, out->bytes));
}

bool chart_cache_write(Arena *a, Str folder, const Download *chart, Str *why)
{
    if (!folder.len)
        return true;
    Str digest = digest_hex(a, DIGEST_SHA256, chart->bytes);
    Str text = str_join(a, (Str[]){digest, chart->bytes}, 2, S("\n"));
    if (dir_create(a, folder, why) &&
        file_write_atomic(a, file_of(a, folder, chart->label), text, why))
        return true;
    *why = str_format(a, "the cache cannot be written (%.*s); use --cache-dir DIR or --no-cache",
                      STR_ARG(*why));
    return false;
}
