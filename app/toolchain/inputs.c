#include "app/toolchain/inputs.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/project/text_file.h"
#include "app/toolchain/assembly.h"
#include "emulation/file.h"
#include "emulation/refuse.h"

typedef struct Input {
    char *path, *text, *digest;
    bool is_text;
    bool is_source;      /* and not only the subject of an .incbin */
    bool is_opaque;      /* includes a file whose name comes from a macro */
    char *refused;       /* an included file that is too large, or no plain file */
    GPtrArray *included; /* Input; NULL until the file has been searched */
    uint32_t last_visit;
} Input;

struct Inputs {
    GPtrArray *folders;
    GHashTable *files; /* Input by path; NULL for what is not there */
    uint32_t visit;
};

static void input_free(void *data)
{
    Input *input = data;
    if (!input)
        return;
    g_free(input->text);
    g_free(input->digest);
    g_free(input->refused);
    g_clear_pointer(&input->included, g_ptr_array_unref);
    g_free(input);
}

Inputs *inputs_new(const char *root, const char *const *folders)
{
    Inputs *inputs = g_new0(Inputs, 1);
    inputs->folders = g_ptr_array_new_with_free_func(g_free);
    inputs->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, input_free);
    for (; *folders; folders++)
        g_ptr_array_add(inputs->folders, g_canonicalize_filename(*folders, root));
    return inputs;
}

void inputs_free(Inputs *inputs)
{
    g_ptr_array_unref(inputs->folders);
    g_hash_table_unref(inputs->files);
    g_free(inputs);
}

static Input *load(Inputs *inputs, const char *path, GError **error)
{
    Input *input = NULL;
    if (g_hash_table_lookup_extended(inputs->files, path, NULL, (void **)&input) &&
        (input || !error))
        return input;
    g_autoptr(GBytes) bytes = file_read_bytes(path, INPUTS_MAX_FILE_SIZE, error);
    char *key = g_strdup(path);
    if (bytes) {
        const size_t size = g_bytes_get_size(bytes);
        input = g_new0(Input, 1);
        input->path = key;
        input->text = g_strndup(size ? g_bytes_get_data(bytes, NULL) : "", size);
        input->is_text = strlen(input->text) == size;
        input->digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes);
    }
    g_hash_table_replace(inputs->files, key, input);
    return input;
}

static Input *find(Inputs *inputs, Input *from, const char *name, bool is_quoted)
{
    g_autofree char *own_folder = g_path_get_dirname(from->path);
    for (int i = is_quoted ? -1 : 0; i < (int)inputs->folders->len; i++) {
        const char *folder = i < 0 ? own_folder : inputs->folders->pdata[i];
        g_autofree char *path = g_canonicalize_filename(name, folder);
        Input *input = load(inputs, path, NULL);
        if (input)
            return input;
        if (!from->refused && g_file_test(path, G_FILE_TEST_EXISTS) &&
            !g_file_test(path, G_FILE_TEST_IS_DIR))
            from->refused = g_steal_pointer(&path);
    }
    return NULL;
}

/* What follows `#include`, `.include` or `.incbin` at `at`, or NULL if it is none of them. */
static const char *directive_operand(const char *at)
{
    const bool is_c = *at++ == '#';
    at += is_c ? strspn(at, " \t") : 0;
    if (g_ascii_strncasecmp(at, "include", 7) == 0)
        at += 7;
    else if (!is_c && g_ascii_strncasecmp(at, "incbin", 6) == 0)
        at += 6;
    else
        return NULL;
    at += strspn(at, " \t");
    return is_c || *at == '"' ? at : NULL;
}

static void search(Inputs *inputs, Input *input)
{
    input->included = g_ptr_array_new();
    for (const char *at = input->text; (at = strpbrk(at, "#.")); at++) {
        const char *operand = directive_operand(at);
        if (!operand)
            continue;
        input->is_opaque |= *operand != '"' && *operand != '<';
        g_autofree char *name =
            *operand ? g_strndup(operand + 1, strcspn(operand + 1, "\">\n")) : NULL;
        Input *included = name ? find(inputs, input, name, *operand == '"') : NULL;
        if (!included)
            continue;
        included->is_source |= g_ascii_strncasecmp(at, ".incbin", strlen(".incbin")) != 0;
        g_ptr_array_add(input->included, included);
    }
}

static GPtrArray *closure(Inputs *inputs, Input *first)
{
    GPtrArray *all = g_ptr_array_new();
    first->last_visit = ++inputs->visit;
    g_ptr_array_add(all, first);
    for (unsigned i = 0; i < all->len; i++) {
        Input *input = all->pdata[i];
        if (!input->included)
            search(inputs, input);
        for (unsigned j = 0; j < input->included->len; j++) {
            Input *included = input->included->pdata[j];
            if (included->last_visit != inputs->visit)
                g_ptr_array_add(all, included);
            included->last_visit = inputs->visit;
        }
    }
    return all;
}

char *inputs_digest(Inputs *inputs, const char *path, GError **error)
{
    Input *first = load(inputs, path, error);
    if (!first)
        return NULL;
    first->is_source = true;
    g_autoptr(GPtrArray) all = closure(inputs, first);
    g_autoptr(GString) digest = g_string_new(NULL);
    for (unsigned i = 0; i < all->len; i++) {
        const Input *input = all->pdata[i];
        if (input->is_source && !input->is_text) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                        _("%s: this is not source text; if it is UTF-16, save it as UTF-8"),
                        input->path);
            return NULL;
        }
        if (input->refused && !load(inputs, input->refused, error))
            return NULL;
        g_autofree char *never_again = input->is_opaque ? g_uuid_string_random() : NULL;
        g_string_append(digest, never_again ? never_again : input->digest);
    }
    return g_string_free(g_steal_pointer(&digest), false);
}

/* Those in comments and strings do no harm. */
static bool has_odd_space(const char *text)
{
    g_autofree char *copy = strpbrk(text, NO_BREAK_SPACE END_OF_TEXT) ? g_strdup(text) : NULL;
    for (char *next = copy; next;) {
        char *line = assembly_cut_comment(strsep(&next, "\n"));
        g_autofree char *plain = text_make_spaces_plain(g_strdup(line));
        if (!g_str_equal(plain, line))
            return true;
    }
    return false;
}

static const char *find_oddity(const char *text)
{
    if (g_str_has_prefix(text, BYTE_ORDER_MARK))
        return _("save it without a byte-order mark (BOM)");
    for (const char *at = text; (at = strchr(at, '\r')); at++) {
        if (at[1] != '\n')
            return _("save it with LF or CRLF at the ends of lines, and not CR alone");
    }
    if (!has_odd_space(text))
        return NULL;
    return strstr(text, END_OF_TEXT) ? _("take out the Ctrl-Z character that ends it")
                                     : _("replace its no-break spaces with plain ones");
}

bool inputs_check_plain(Inputs *inputs, const char *path, GError **error)
{
    g_autoptr(GPtrArray) all = closure(inputs, load(inputs, path, NULL));
    for (unsigned i = 1; i < all->len; i++) {
        const Input *input = all->pdata[i];
        const char *advice = input->is_source ? find_oddity(input->text) : NULL;
        if (advice)
            return REFUSE(error, _("%s: the assembler cannot include this file; %s"), input->path,
                          advice);
    }
    return true;
}

static bool is_in_condition(const char *text, const char *at)
{
    while (at > text && (at[-1] != '\n' || (at - 1 > text && at[-2] == '\\')))
        at--;
    at += strspn(at, " \t");
    return *at == '#' && (g_str_has_prefix(at + 1, "if") || g_str_has_prefix(at + 1, "elif"));
}

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

bool inputs_test_macro(Inputs *inputs, const char *path, const char *define)
{
    g_autoptr(GPtrArray) all = closure(inputs, load(inputs, path, NULL));
    g_autofree char *name = g_strndup(define, strcspn(define, "=("));
    for (unsigned i = 0; *name && i < all->len; i++) {
        const char *text = ((const Input *)all->pdata[i])->text;
        for (const char *at = text; (at = strstr(at, name)); at++) {
            if (at > text && !is_word_character(at[-1]) && !is_word_character(at[strlen(name)]) &&
                is_in_condition(text, at))
                return true;
        }
    }
    return false;
}

const char *inputs_text(Inputs *inputs, const char *path)
{
    return load(inputs, path, NULL)->text;
}

GStrv inputs_included_texts(Inputs *inputs, const char *path)
{
    g_autoptr(GPtrArray) all = closure(inputs, load(inputs, path, NULL));
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (unsigned i = 1; i < all->len; i++) {
        const Input *input = all->pdata[i];
        if (input->is_source)
            g_strv_builder_add(texts, input->text);
    }
    return g_strv_builder_end(texts);
}
