#include "app/assets/sound/notation.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/project/text_file.h"

enum {
    FORMAT_VERSION = 1,
    OCTAVE = 12,
};

const char *const voice_names[] = {"pulse", "wave", "noise", NULL};
const char *const duty_names[] = {"12", "25", "50", "75", NULL};

/* ---- Pitches ---- */

PitchRange voice_range(Voice voice)
{
    static const PitchRange ranges[] = {
        [VOICE_PULSE] = {36, 95},
        [VOICE_WAVE] = {24, 83},
        [VOICE_NOISE] = {1, 16},
    };
    return ranges[voice];
}

char *pitch_format(Voice voice, uint8_t pitch, char text[PITCH_TEXT_SIZE])
{
    static const char *const names[OCTAVE] = {"C",  "C#", "D",  "D#", "E",  "F",
                                              "F#", "G",  "G#", "A",  "A#", "B"};
    if (voice == VOICE_NOISE)
        g_snprintf(text, PITCH_TEXT_SIZE, "%u", pitch);
    else
        g_snprintf(text, PITCH_TEXT_SIZE, "%s%d", names[pitch % OCTAVE], pitch / OCTAVE - 1);
    return text;
}

/* C4, C#4, Db4, or C-4 as trackers write it. Negative for anything else. */
static int note_number(const char *text)
{
    static const int naturals[] = {9, 11, 0, 2, 4, 5, 7};
    char letter = g_ascii_toupper(*text++);
    if (letter < 'A' || letter > 'G')
        return -1;
    int accidental = (*text == '#') - (g_ascii_tolower(*text) == 'b');
    text += accidental || *text == '-';
    if (!g_ascii_isdigit(text[0]) || text[1])
        return -1;
    return (text[0] - '0' + 1) * OCTAVE + naturals[letter - 'A'] + accidental;
}

bool pitch_parse(Voice voice, PitchRange range, const char *text, uint8_t *pitch, GError **error)
{
    int number = text ? note_number(text) : -1;
    char lowest[PITCH_TEXT_SIZE], highest[PITCH_TEXT_SIZE];
    if (voice == VOICE_NOISE) {
        if (!notation_number(text, _("the pitch of noise"), range.lowest, range.highest, &number,
                             error))
            return false;
    } else if (number < 0) {
        return notation_fail(error, _("“%s” is not a note, such as C4, F#3 or Bb5"),
                             text ? text : "");
    } else if (number < range.lowest || number > range.highest) {
        return notation_fail(error, _("%s is out of reach: the %s channel plays %s to %s"), text,
                             voice_names[voice], pitch_format(voice, range.lowest, lowest),
                             pitch_format(voice, range.highest, highest));
    }
    *pitch = number;
    return true;
}

/* ---- Words ---- */

bool notation_fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(G_IO_ERROR, G_IO_ERROR_INVALID_DATA, format, arguments));
    va_end(arguments);
    return false;
}

bool notation_blame_line(GError **error, uint32_t line)
{
    g_prefix_error(error, _("line %u: "), line);
    return false;
}

uint32_t notation_blamed_line(const char *message)
{
    const uint32_t line = g_ascii_strtoull(message + strcspn(message, "0123456789"), NULL, 10);
    g_autofree char *prefix = g_strdup_printf(_("line %u: "), line);
    return g_str_has_prefix(message, prefix) ? line : 0;
}

bool notation_is(const char *word, const char *keyword)
{
    return word && g_ascii_strcasecmp(word, keyword) == 0;
}

bool notation_number(const char *word, const char *what, int lowest, int highest, int *number,
                     GError **error)
{
    gint64 value;
    if (!word || !g_ascii_string_to_signed(word, 10, lowest, highest, &value, NULL))
        return notation_fail(error, _("%s must be a whole number from %d to %d, not “%s”"), what,
                             lowest, highest, word ? word : "");
    *number = (int)value;
    return true;
}

bool notation_choice(const char *word, const char *what, const char *const *names, int *index,
                     GError **error)
{
    for (int i = 0; names[i]; i++) {
        if (notation_is(word, names[i])) {
            *index = i;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return notation_fail(error, _("%s must be one of %s, not “%s”"), what, list, word ? word : "");
}

bool notation_end(const char *word, GError **error)
{
    return !word || notation_fail(error, _("“%s” is one word too many"), word);
}

/* ---- Lines ---- */

/* A # within a word is a sharp. */
static char *find_comment(char *line)
{
    char *sign = strchr(line, '#');
    while (sign && sign > line && g_ascii_isalpha(sign[-1]))
        sign = strchr(sign + 1, '#');
    return sign;
}

static GStrv split_words(const char *line)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *plain = g_utf8_normalize(line, -1, G_NORMALIZE_NFKC);
    for (const char *next = plain; *(next += strspn(next, " \t"));) {
        size_t length = MAX(strcspn(next, " \t|=>"), 1);
        g_autofree char *word = g_strndup(next, length);
        g_strv_builder_add(words, word);
        next += length;
    }
    return g_strv_builder_end(words);
}

static bool read_version(char **words, GError **error)
{
    int version = 0;
    if (!notation_is(words[0], "version"))
        return notation_fail(error, _("the file must start with “version %d”"), FORMAT_VERSION);
    if (!notation_number(words[1], "version", 1, G_MAXINT, &version, error))
        return false;
    if (version > FORMAT_VERSION)
        return notation_fail(error, _("version %d needs a newer Cartwright"), version);
    return notation_end(words[2], error);
}

static GStrv split_lines(GBytes *bytes, GError **error)
{
    if (g_bytes_get_size(bytes) > SOUND_MAX_FILE_SIZE) {
        notation_fail(error, _("it is larger than %d bytes"), SOUND_MAX_FILE_SIZE);
        return NULL;
    }
    uint32_t bad_line;
    g_autofree char *text = text_from_bytes(bytes, &bad_line);
    if (text)
        return g_strsplit_set(text, "\n", -1);
    if (memchr(g_bytes_get_data(bytes, NULL), '\0', g_bytes_get_size(bytes)))
        notation_fail(error, _("this has a NUL byte; if the file is UTF-16, save it as UTF-8"));
    else
        notation_fail(error, _("this is not UTF-8 text; save the file as UTF-8"));
    notation_blame_line(error, bad_line);
    return NULL;
}

void margins_clear(Margins *margins)
{
    g_clear_pointer(&margins->texts, g_string_chunk_free);
}

static const char *keep_comment(Margins *margins, const char *comment)
{
    return comment && *comment ? g_string_chunk_insert(margins->texts, comment) : NULL;
}

/* They cannot be seen, so any other message about the line would only puzzle. */
static bool refuse_controls(const char *line, GError **error)
{
    for (const char *at = line; *at; at++) {
        if (g_ascii_iscntrl(*at) && !g_ascii_isspace(*at))
            return notation_fail(error,
                                 _("this has the control character $%02X, as a terminal’s colour "
                                   "codes do; take it out"),
                                 (unsigned)*at);
    }
    return true;
}

bool notation_read(GBytes *bytes, NotationReader reader, void *data, Margins *margins,
                   GError **error)
{
    g_auto(GStrv) lines = split_lines(bytes, error);
    if (!lines)
        return false;
    g_autoptr(GString) above = g_string_new(NULL);
    margins->texts = g_string_chunk_new(256);
    bool has_version = false;
    for (uint32_t i = 0; lines[i]; i++) {
        char *sign = find_comment(g_strchomp(lines[i]));
        g_autofree char *comment = g_strdup(sign);
        if (sign)
            *sign = '\0';
        if (!refuse_controls(lines[i], error))
            return notation_blame_line(error, i + 1);
        g_auto(GStrv) words = split_words(lines[i]);
        if (!words[0]) {
            if (comment)
                g_string_append_printf(above, "%s\n", comment);
            continue;
        }
        Remarks remarks = {keep_comment(margins, above->str), keep_comment(margins, comment)};
        g_string_truncate(above, 0);
        if (!(has_version ? reader(words, remarks, i + 1, data, error)
                          : read_version(words, error)))
            return notation_blame_line(error, i + 1);
        if (!has_version)
            margins->version = remarks;
        has_version = true;
    }
    margins->end.above = keep_comment(margins, above->str);
    return has_version || read_version((char *[]){NULL}, error);
}

GString *notation_begin(const Margins *margins)
{
    GString *text = g_string_new(NULL);
    notation_write(text, margins->version, "version %d", FORMAT_VERSION);
    return text;
}

void notation_write(GString *text, Remarks remarks, const char *format, ...)
{
    if (remarks.above)
        g_string_append(text, remarks.above);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    if (remarks.beside)
        g_string_append_printf(text, "  %s", remarks.beside);
    g_string_append_c(text, '\n');
}

GBytes *notation_finish(GString *text, const Margins *margins)
{
    if (margins->end.above)
        g_string_append(text, margins->end.above);
    return g_string_free_to_bytes(text);
}
