#include "app/project/key_file.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/project/text_file.h"
#include "emulation/file.h"

enum {
    MAX_SIZE = 256 << 10
};

static void entry_free(void *data)
{
    KeyFileEntry *entry = data;
    g_free(entry->group);
    g_free(entry->key);
    g_free(entry->value);
    g_free(entry);
}

void key_file_free(KeyFile *file)
{
    g_free(file->path);
    g_ptr_array_unref(file->lines);
    g_ptr_array_unref(file->entries);
    g_free(file);
}

bool key_file_refuse(const KeyFile *file, unsigned line, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s:%u: %s", file->path, line, cause);
    return false;
}

bool key_file_check_version(const KeyFile *file, const KeyFileEntry *entry, unsigned newest,
                            GError **error)
{
    guint64 version;
    if (!g_ascii_string_to_unsigned(entry->value, 10, 1, G_MAXUINT32, &version, NULL))
        return key_file_refuse(file, entry->line, error,
                               _("the version must be a whole number, not “%s”"), entry->value);
    return version <= newest ||
           key_file_refuse(file, entry->line, error,
                           _("version %s needs a newer Cartwright; this one reads version %u"),
                           entry->value, newest);
}

const KeyFileEntry *key_file_find(const KeyFile *file, const char *group, const char *key)
{
    for (unsigned i = 0; i < file->entries->len; i++) {
        const KeyFileEntry *entry = file->entries->pdata[i];
        if (entry->key && g_ascii_strcasecmp(entry->key, key) == 0 &&
            g_ascii_strcasecmp(entry->group, group) == 0)
            return entry;
    }
    return NULL;
}

/* Takes off spaces, also the no-break ones that text pasted from a page brings along. */
static char *trimmed(const char *start, const char *end)
{
    while (start < end && g_unichar_isspace(g_utf8_get_char(start)))
        start = g_utf8_next_char(start);
    while (end > start && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return g_strndup(start, end - start);
}

static bool parse_line(KeyFile *file, const char *raw, GHashTable *seen, GError **error)
{
    unsigned number = file->lines->len;
    if (g_str_has_prefix(raw, BYTE_ORDER_MARK))
        raw += strlen(BYTE_ORDER_MARK);
    g_autofree char *line = trimmed(raw, raw + strlen(raw));
    if (!*line || *line == '#' || *line == ';')
        return true;

    const KeyFileEntry *last =
        file->entries->len ? file->entries->pdata[file->entries->len - 1] : NULL;
    const char *end = line + strlen(line);
    const char *equals = strchr(line, '=');
    KeyFileEntry *entry = g_new0(KeyFileEntry, 1);
    g_ptr_array_add(file->entries, entry);
    entry->line = number;
    if (*line == '[' && end[-1] == ']') {
        entry->group = trimmed(line + 1, end - 1);
        return true;
    }
    if (!equals || equals == line)
        return key_file_refuse(file, number, error, _("expected [group] or key=value"));
    if (!last)
        return key_file_refuse(file, number, error, _("a key must follow a [group] line"));
    entry->group = g_strdup(last->group);
    entry->key = trimmed(line, equals);
    entry->value = trimmed(equals + 1, end);
    g_autofree char *name = g_strjoin("\n", entry->group, entry->key, NULL);
    if (!g_hash_table_add(seen, g_ascii_strdown(name, -1)))
        return key_file_refuse(file, number, error, _("“%s” is set twice"), entry->key);
    return true;
}

KeyFile *key_file_parse(const char *path, const char *text, size_t size, GError **error)
{
    g_autoptr(KeyFile) file = g_new0(KeyFile, 1);
    file->path = g_strdup(path);
    file->lines = g_ptr_array_new_with_free_func(g_free);
    file->entries = g_ptr_array_new_with_free_func(entry_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size = file_text_size(text, size);
    for (size_t start = 0, end = 0; start < size; start = end) {
        while (end < size && text[end] != '\n' && text[end] != '\r')
            end++;
        end += end + 1 < size && text[end] == '\r' && text[end + 1] == '\n' ? 2 : end < size;
        char *line = g_strndup(text + start, end - start);
        g_ptr_array_add(file->lines, line);
        if (!g_utf8_validate_len(text + start, end - start, NULL)) {
            key_file_refuse(file, file->lines->len, error,
                            _("this is not UTF-8 text; save the file as UTF-8"));
            return NULL;
        }
        if (!parse_line(file, line, seen, error))
            return NULL;
    }
    return g_steal_pointer(&file);
}

KeyFile *key_file_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read_bytes(path, MAX_SIZE, error);
    if (!bytes)
        return NULL;
    return key_file_parse(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

/* The file's text with `removed` lines from index `at` on replaced by `inserted`. */
static char *splice(const KeyFile *file, unsigned at, unsigned removed, const char *inserted)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < at; i++)
        g_string_append(text, file->lines->pdata[i]);
    g_string_append(text, inserted);
    for (unsigned i = at + removed; i < file->lines->len; i++)
        g_string_append(text, file->lines->pdata[i]);
    return g_string_free(text, false);
}

char *key_file_text(const KeyFile *file)
{
    return splice(file, 0, 0, "");
}

static char *text_with_new_key(const KeyFile *file, const char *group, const char *line,
                               const char *line_end)
{
    unsigned at = 0;
    for (unsigned i = 0; i < file->entries->len; i++) {
        const KeyFileEntry *entry = file->entries->pdata[i];
        if (g_ascii_strcasecmp(entry->group, group) == 0)
            at = entry->line;
    }
    g_autofree char *heading =
        at ? g_strdup("") : g_strconcat(line_end, "[", group, "]", line_end, NULL);
    at = at ? at : file->lines->len;
    bool unended = at && !strpbrk(file->lines->pdata[at - 1], "\r\n");
    g_autofree char *inserted = g_strconcat(unended ? line_end : "", heading, line, NULL);
    return splice(file, at, 0, inserted);
}

KeyFile *key_file_with(const KeyFile *file, const char *group, const char *key, const char *value,
                       GError **error)
{
    if (strpbrk(group, "[]\r\n") || strpbrk(key, "[=#;\r\n") || (value && strpbrk(value, "\r\n"))) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("%s: “%s” must be one line of key=value"), file->path, key);
        return NULL;
    }
    const char *line_end = file->lines->len ? strpbrk(file->lines->pdata[0], "\r\n") : NULL;
    line_end = line_end ? line_end : "\n";
    g_autofree char *line = value ? g_strconcat(key, "=", value, line_end, NULL) : g_strdup("");

    const KeyFileEntry *old = key_file_find(file, group, key);
    g_autofree char *text = NULL;
    if (g_strcmp0(old ? old->value : NULL, value) == 0)
        text = key_file_text(file);
    else if (old)
        text = splice(file, old->line - 1, 1, line);
    else
        text = text_with_new_key(file, group, line, line_end);
    return key_file_parse(file->path, text, strlen(text), error);
}

bool key_file_update(KeyFile **file, const char *group, const char *key, const char *value,
                     GError **error)
{
    KeyFile *changed = key_file_with(*file, group, key, value, error);
    if (!changed)
        return false;
    key_file_free(*file);
    *file = changed;
    return true;
}

GBytes *key_file_bytes(const KeyFile *file)
{
    char *text = key_file_text(file);
    return g_bytes_new_take(text, strlen(text));
}
