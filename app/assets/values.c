#include "app/assets/values.h"

#include <glib/gi18n.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1,
    MAX_NUMBER = 1 << 24,
};

bool value_read_boolean(const char *text, bool *value)
{
    static const char *const truths[] = {"false", "true", "no", "yes", "0", "1"};
    for (size_t i = 0; i < G_N_ELEMENTS(truths); i++) {
        if (g_ascii_strcasecmp(text, truths[i]) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return false;
}

static const char *skip_separators(const char *text)
{
    for (gunichar c; (c = g_utf8_get_char(text)); text = g_utf8_next_char(text)) {
        if (!g_unichar_isspace(c) && c != ',' && c != 'x' && c != 'X' && c != U'×')
            break;
    }
    return text;
}

bool value_read_numbers(const char *text, int32_t *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const char *start = i ? skip_separators(text) : text;
        char *end;
        const gint64 number = g_ascii_strtoll(start, &end, 10);
        if (end == start || (i && start == text) || number < -MAX_NUMBER || number > MAX_NUMBER)
            return false;
        numbers[i] = (int32_t)number;
        text = end;
    }
    return !*text;
}

const char *value_heading_name(const char *group, const char *word)
{
    const size_t length = strlen(word);
    if (g_ascii_strncasecmp(group, word, length) != 0)
        return NULL;
    const char *name = group + length;
    while (g_unichar_isspace(g_utf8_get_char(name)))
        name = g_utf8_next_char(name);
    return name > group + length || !*name ? name : NULL;
}

char *value_c_name(const char *text)
{
    g_autofree char *letters = g_utf8_normalize(text, -1, G_NORMALIZE_NFKD);
    GString *name = g_string_new(NULL);
    bool is_parted = false;
    for (const char *at = letters ? letters : ""; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isalnum(c)) {
            is_parted |= !g_unichar_ismark(c) && name->len;
            continue;
        }
        g_string_append(name, is_parted ? "_" : "");
        is_parted = false;
        if (c < 0x80)
            g_string_append_c(name, g_ascii_toupper((char)c));
        else
            g_string_append_printf(name, "U%04X", g_unichar_toupper(c));
    }
    return g_string_free(name, false);
}

bool file_refuse(const char *path, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s: %s", path, cause);
    return false;
}

KeyFile *versioned_file_parse(GBytes *bytes, const char *path, const char *group, GError **error)
{
    g_autoptr(KeyFile) file =
        key_file_parse(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
    if (!file)
        return NULL;
    const KeyFileEntry *entry = key_file_find(file, group, "version");
    if (!entry) {
        key_file_refuse(file, 1, error, _("there is no [%s] group with a version"), group);
        return NULL;
    }
    return key_file_check_version(file, entry, FORMAT_VERSION, error) ? g_steal_pointer(&file)
                                                                      : NULL;
}

const char *file_cause(const GError *error, const char *path)
{
    const char *message = error->message;
    const bool is_named =
        g_str_has_prefix(message, path) && g_str_has_prefix(message + strlen(path), ": ");
    return is_named ? message + strlen(path) + strlen(": ") : message;
}
