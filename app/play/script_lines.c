#include "app/play/script_lines.h"

#include <string.h>

#include "app/project/text_file.h"

bool script_read(const char *path, ScriptLineReader reader, void *data, GError **error)
{
    g_autofree char *text = text_file_read(path, SCRIPT_MAX_SIZE, error);
    if (!text)
        return false;
    char *rest = text_make_spaces_plain(text);
    for (uint32_t number = 1; rest; number++) {
        char *line = strsep(&rest, "\n");
        g_strstrip(line);
        if (*line && *line != '#' && !reader(line, number, data, error)) {
            g_prefix_error(error, "%s:%u: ", path, number);
            return false;
        }
    }
    return true;
}

char *script_take_word(char **line)
{
    char *word = *line;
    char *end = word + strcspn(word, " \t");
    *line = end + strspn(end, " \t");
    *end = '\0';
    return word;
}

bool script_take_number(char **line, uint64_t limit, uint64_t *number, GError **error)
{
    return g_ascii_string_to_unsigned(script_take_word(line), 10, 0, limit, number, error);
}
