#include "app/assets/palette_set.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/kind.h"
#include "app/assets/values.h"
#include "app/project/file_name.h"

enum {
    RAW_PALETTE_SIZE = 4,
};

static const char *const groups[PALETTE_USES] = {"background", "sprite"};

PaletteSet *palette_set_new(void)
{
    static const char text[] = "[palettes]\nversion=1\n\n"
                               "[background]\n0=#ffffff #aaaaaa #555555 #000000\n\n"
                               "[sprite]\n0=#ffffff #aaaaaa #555555 #000000\n";
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return palette_set_parse(bytes, "", NULL);
}

void palette_set_free(PaletteSet *set)
{
    g_free(set->path);
    g_bytes_unref(set->original);
    g_free(set);
}

/* ---- Raw files: a console's own colour numbers, for the background and then for sprites ---- */

/* The console whose palette memory the bytes look like. */
static const VideoFormat *raw_format(GBytes *bytes)
{
    size_t size;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    uint8_t all = 0;
    for (size_t i = 0; i < size; i++)
        all |= data[i];
    return all < colours_nes.count && size <= 32 ? &video_nes : &video_game_boy;
}

static bool read_raw(PaletteSet *set, GError **error)
{
    size_t size;
    const uint8_t *data = g_bytes_get_data(set->original, &size);
    const VideoFormat *format = raw_format(set->original);
    const ColourSpace *space = format->colours;
    const size_t stride = (size_t)RAW_PALETTE_SIZE * space->bytes;
    if (!size || size % stride ||
        size / stride > (size_t)format->background_palettes + format->sprite_palettes ||
        memcmp(data, "JASC", 4) == 0 || memcmp(data, "RIFF", 4) == 0)
        return file_refuse(set->path, error,
                           _("this is not a console's palettes: it should hold up to 32 NES "
                             "colours or 64 RGB15 ones, in fours"));
    set->size = RAW_PALETTE_SIZE;
    for (size_t number = 0; number < size / stride; number++) {
        Palettes *palettes = &set->palettes[number >= format->background_palettes];
        for (uint32_t i = 0; i < set->size; i++, data += space->bytes)
            palettes->colours[palettes->count][i] =
                space->to_argb(data[0] | (space->bytes > 1 ? data[1] << 8 : 0));
        palettes->count++;
    }
    return true;
}

static GBytes *write_raw(const PaletteSet *set, GError **error)
{
    const VideoFormat *format = raw_format(set->original);
    const ColourSpace *space = format->colours;
    const Palettes *background = &set->palettes[PALETTES_BACKGROUND];
    const Palettes *sprite = &set->palettes[PALETTES_SPRITE];
    if (set->size != RAW_PALETTE_SIZE || background->count > format->background_palettes ||
        sprite->count > format->sprite_palettes) {
        file_refuse(set->path, error, _("this file can hold only %u palettes of each kind"),
                    format->background_palettes);
        return NULL;
    }
    GByteArray *bytes = g_byte_array_new();
    const uint32_t before = sprite->count ? format->background_palettes : background->count;
    for (uint32_t number = 0; number < before + sprite->count; number++) {
        const uint32_t *colours =
            number < before ? background->colours[number] : sprite->colours[number - before];
        for (uint32_t i = 0; i < set->size; i++) {
            const uint32_t colour = colour_nearest(space, colours[i]);
            g_byte_array_append(bytes, (uint8_t[]){colour, colour >> 8}, space->bytes);
        }
    }
    return g_byte_array_free_to_bytes(bytes);
}

/* ---- Text ---- */

static bool read_palette(PaletteSet *set, const KeyFile *file, const KeyFileEntry *entry,
                         uint32_t *colours, GError **error)
{
    g_auto(GStrv) words = g_regex_split_simple("[\\s,]+", entry->value, 0, 0);
    uint32_t count = 0;
    for (; words[count] && count < MAX_PALETTE_COLOURS; count++) {
        if (!colour_parse(words[count], &colours[count]))
            return key_file_refuse(file, entry->line, error,
                                   _("“%s” is not a colour such as #ff8000"), words[count]);
    }
    set->size = set->size ? set->size : count;
    if (words[count] || count != set->size || (count != 4 && count != MAX_PALETTE_COLOURS))
        return key_file_refuse(file, entry->line, error,
                               _("the palettes must all have 4 colours, or all have 16"));
    return true;
}

static bool read_text(PaletteSet *set, GError **error)
{
    g_autoptr(KeyFile) file = versioned_file_parse(set->original, set->path, "palettes", error);
    for (unsigned i = 0; file && i < file->entries->len * PALETTE_USES; i++) {
        const KeyFileEntry *entry = file->entries->pdata[i / PALETTE_USES];
        Palettes *palettes = &set->palettes[i % PALETTE_USES];
        int32_t number;
        if (!entry->key || g_ascii_strcasecmp(entry->group, groups[i % PALETTE_USES]) != 0 ||
            !value_read_numbers(entry->key, &number, 1))
            continue;
        if (number != (int32_t)palettes->count || number == MAX_PALETTES)
            return key_file_refuse(file, entry->line, error,
                                   _("palettes are numbered in order, from 0 to at most %d"),
                                   MAX_PALETTES - 1);
        if (!read_palette(set, file, entry, palettes->colours[palettes->count++], error))
            return false;
    }
    set->size = set->size ? set->size : 4;
    return file;
}

static char *describe(const PaletteSet *set, PaletteUse use, uint32_t number)
{
    if (number >= set->palettes[use].count)
        return NULL;
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < set->size; i++)
        g_string_append_printf(text, i ? " #%06x" : "#%06x",
                               set->palettes[use].colours[number][i] & 0xFFFFFF);
    return g_string_free(text, false);
}

/* ---- Both ---- */

PaletteSet *palette_set_parse(GBytes *bytes, const char *path, GError **error)
{
    g_autoptr(PaletteSet) set = g_new0(PaletteSet, 1);
    set->path = g_strdup(path);
    set->original = g_bytes_ref(bytes);
    const bool is_read =
        path_has_extension(path, ".pal") ? read_raw(set, error) : read_text(set, error);
    return is_read ? g_steal_pointer(&set) : NULL;
}

GBytes *palette_set_serialise(const PaletteSet *set, GError **error)
{
    g_autoptr(PaletteSet) old = palette_set_parse(set->original, set->path, NULL);
    g_autoptr(KeyFile) file = NULL;
    for (uint32_t i = 0; i < PALETTE_USES * MAX_PALETTES; i++) {
        g_autofree char *was = describe(old, i / MAX_PALETTES, i % MAX_PALETTES);
        g_autofree char *now = describe(set, i / MAX_PALETTES, i % MAX_PALETTES);
        if (g_strcmp0(was, now) == 0)
            continue;
        if (path_has_extension(set->path, ".pal"))
            return write_raw(set, error);
        g_autofree char *key = g_strdup_printf("%u", i % MAX_PALETTES);
        file = file ? file : versioned_file_parse(set->original, set->path, "palettes", NULL);
        if (!key_file_update(&file, groups[i / MAX_PALETTES], key, now, error))
            return NULL;
    }
    return file ? key_file_bytes(file) : g_bytes_ref(set->original);
}
