#include "app/assets/sprite_sheet.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/values.h"
#include "app/project/key_groups.h"

#define MAIN_GROUP "sprite"

static void animation_free(void *data)
{
    SpriteAnimation *animation = data;
    g_free(animation->name);
    g_array_unref(animation->steps);
    g_free(animation);
}

static SpriteFrame whole_frame(uint32_t width, uint32_t height)
{
    return (SpriteFrame){
        (int32_t)width / 2, (int32_t)height / 2, {0, 0, (int32_t)width, (int32_t)height}};
}

SpriteSheet *sprite_sheet_new(const char *picture, uint32_t frame_width, uint32_t frame_height)
{
    SpriteSheet *sheet = g_new(SpriteSheet, 1);
    *sheet = (SpriteSheet){
        .picture = g_strdup(picture),
        .frame_width = frame_width,
        .frame_height = frame_height,
        .usual = whole_frame(frame_width, frame_height),
        .frames = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .animations = g_ptr_array_new_with_free_func(animation_free),
    };
    return sheet;
}

void sprite_sheet_free(SpriteSheet *sheet)
{
    g_free(sheet->picture);
    g_hash_table_unref(sheet->frames);
    g_ptr_array_unref(sheet->animations);
    g_free(sheet->path);
    g_clear_pointer(&sheet->original, g_bytes_unref);
    g_free(sheet);
}

SpriteFrame sprite_sheet_frame(const SpriteSheet *sheet, uint32_t number)
{
    const SpriteFrame *own = g_hash_table_lookup(sheet->frames, GUINT_TO_POINTER(number));
    return own ? *own : sheet->usual;
}

void sprite_sheet_set_frame(SpriteSheet *sheet, uint32_t number, SpriteFrame frame)
{
    if (memcmp(&frame, &sheet->usual, sizeof frame) == 0)
        g_hash_table_remove(sheet->frames, GUINT_TO_POINTER(number));
    else
        g_hash_table_insert(sheet->frames, GUINT_TO_POINTER(number),
                            g_memdup2(&frame, sizeof frame));
}

PixelRect sprite_sheet_frame_place(const SpriteSheet *sheet, uint32_t picture_width,
                                   uint32_t number)
{
    const uint32_t columns = MAX(picture_width / sheet->frame_width, 1);
    return (PixelRect){(int32_t)(number % columns * sheet->frame_width),
                       (int32_t)(number / columns * sheet->frame_height),
                       (int32_t)sheet->frame_width, (int32_t)sheet->frame_height};
}

SpriteAnimation *sprite_sheet_add_animation(SpriteSheet *sheet, const char *name)
{
    SpriteAnimation *animation = g_new(SpriteAnimation, 1);
    *animation =
        (SpriteAnimation){g_strdup(name), g_array_new(false, false, sizeof(AnimationStep)), true};
    g_ptr_array_add(sheet->animations, animation);
    return animation;
}

/* ---- Reading ---- */

/* A key that is absent leaves the numbers as they are. */
static bool read_numbers(const KeyFile *file, const char *group, const char *key, int32_t *numbers,
                         uint32_t count, int32_t least, int32_t most, GError **error)
{
    const KeyFileEntry *entry = key_file_find(file, group, key);
    bool is_good = !entry || value_read_numbers(entry->value, numbers, count);
    for (uint32_t i = 0; entry && is_good && i < count; i++)
        is_good = numbers[i] >= least && numbers[i] <= most;
    return is_good || key_file_refuse(file, entry->line, error,
                                      ngettext("%s is %u number from %d to %d",
                                               "%s is %u numbers from %d to %d", count),
                                      key, count, least, most);
}

static bool read_frame(const KeyFile *file, const char *group, SpriteFrame *frame, GError **error)
{
    const int32_t side = SPRITE_MAX_FRAME_SIDE;
    int32_t origin[] = {frame->origin_x, frame->origin_y};
    int32_t box[] = {frame->box.x, frame->box.y, frame->box.width, frame->box.height};
    if (!read_numbers(file, group, "origin", origin, 2, -side, side, error) ||
        !read_numbers(file, group, "box", box, 4, -side, side, error))
        return false;
    *frame = (SpriteFrame){origin[0], origin[1], {box[0], box[1], box[2], box[3]}};
    return (box[2] >= 0 && box[3] >= 0) ||
           key_file_refuse(file, key_file_find(file, group, "box")->line, error,
                           _("a box's width and height cannot be negative"));
}

static bool read_own_frame(SpriteSheet *sheet, const KeyFile *file, const KeyFileEntry *heading,
                           const char *name, GError **error)
{
    int32_t number;
    SpriteFrame frame = sheet->usual;
    if (!value_read_numbers(name, &number, 1) || number < 0 || number >= SPRITE_MAX_FRAMES)
        return key_file_refuse(file, heading->line, error, _("frames are numbered from 0 to %d"),
                               SPRITE_MAX_FRAMES - 1);
    if (!read_frame(file, heading->group, &frame, error))
        return false;
    sprite_sheet_set_frame(sheet, number, frame);
    return true;
}

/* "3", or "3:12" to hold that frame for a time of its own. */
static bool read_step(GArray *steps, char *word, int32_t ticks)
{
    int32_t numbers[] = {0, ticks};
    const uint32_t count = strchr(word, ':') ? 2 : 1;
    if (!value_read_numbers(g_strdelimit(word, ":", ','), numbers, count) || numbers[0] < 0 ||
        numbers[0] >= SPRITE_MAX_FRAMES || numbers[1] < 1 || numbers[1] > SPRITE_MAX_TICKS)
        return false;
    g_array_append_vals(steps, &(AnimationStep){numbers[0], numbers[1]}, 1);
    return steps->len <= SPRITE_MAX_STEPS;
}

static const SpriteAnimation *find_animation(const SpriteSheet *sheet, const char *name)
{
    for (unsigned i = 0; i < sheet->animations->len; i++) {
        const SpriteAnimation *animation = sheet->animations->pdata[i];
        if (g_ascii_strcasecmp(animation->name, name) == 0)
            return animation;
    }
    return NULL;
}

static bool read_animation(SpriteSheet *sheet, const KeyFile *file, const KeyFileEntry *heading,
                           const char *name, GError **error)
{
    const KeyFileEntry *frames = key_file_find(file, heading->group, "frames");
    const KeyFileEntry *loop = key_file_find(file, heading->group, "loop");
    if (!*name || find_animation(sheet, name) || !frames || !*frames->value)
        return key_file_refuse(file, heading->line, error,
                               _("an animation needs a name of its own, and some frames"));
    if (sheet->animations->len == SPRITE_MAX_ANIMATIONS)
        return key_file_refuse(file, heading->line, error,
                               _("a sprite can have at most %d animations"), SPRITE_MAX_ANIMATIONS);
    SpriteAnimation *animation = sprite_sheet_add_animation(sheet, name);
    if (loop && !value_read_boolean(loop->value, &animation->loops))
        return key_file_refuse(file, loop->line, error, _("loop is true or false"));
    int32_t ticks = SPRITE_USUAL_TICKS;
    if (!read_numbers(file, heading->group, "ticks", &ticks, 1, 1, SPRITE_MAX_TICKS, error))
        return false;
    g_auto(GStrv) words = g_regex_split_simple("[\\s,]+", frames->value, 0, 0);
    for (char **word = words; *word; word++) {
        if (!read_step(animation->steps, *word, ticks))
            return key_file_refuse(file, frames->line, error,
                                   _("frames is a list such as “0 1 2:30”: up to %d frames, each "
                                     "perhaps with its own 1 to %d ticks"),
                                   SPRITE_MAX_STEPS, SPRITE_MAX_TICKS);
    }
    return true;
}

static SpriteSheet *read_sheet(const KeyFile *file, GError **error)
{
    const KeyFileEntry *picture = key_file_find(file, MAIN_GROUP, "picture");
    int32_t size[2] = {0};
    if (!read_numbers(file, MAIN_GROUP, "size", size, 2, 1, SPRITE_MAX_FRAME_SIDE, error))
        return NULL;
    if (!picture || !*picture->value || !size[0]) {
        key_file_refuse(file, 1, error, _("a sprite needs a picture, and the size of its frames"));
        return NULL;
    }
    g_autoptr(SpriteSheet) sheet = sprite_sheet_new(picture->value, size[0], size[1]);
    if (!read_frame(file, MAIN_GROUP, &sheet->usual, error))
        return NULL;
    for (unsigned i = 0; i < file->entries->len; i++) {
        const KeyFileEntry *entry = file->entries->pdata[i];
        const char *frame = entry->key ? NULL : value_heading_name(entry->group, "frame");
        const char *animation = entry->key ? NULL : value_heading_name(entry->group, "animation");
        if ((frame && !read_own_frame(sheet, file, entry, frame, error)) ||
            (animation && !read_animation(sheet, file, entry, animation, error)))
            return NULL;
    }
    return g_steal_pointer(&sheet);
}

SpriteSheet *sprite_sheet_parse(GBytes *bytes, const char *path, GError **error)
{
    g_autoptr(KeyFile) file = versioned_file_parse(bytes, path, MAIN_GROUP, error);
    SpriteSheet *sheet = file ? read_sheet(file, error) : NULL;
    if (sheet) {
        sheet->path = g_strdup(path);
        sheet->original = g_bytes_ref(bytes);
    }
    return sheet;
}

/* ---- Writing: only the keys whose meaning has changed ---- */

typedef struct Writer {
    KeyFile *file;
    GError *error;
} Writer;

static void set_key(Writer *writer, const char *group, const char *key, const char *value)
{
    if (!writer->error)
        key_file_update(&writer->file, group, key, value, &writer->error);
}

static void take_text(Writer *writer, char *new_text)
{
    g_autofree char *text = new_text;
    KeyFile *file = writer->error
                        ? NULL
                        : key_file_parse(writer->file->path, text, strlen(text), &writer->error);
    if (file) {
        key_file_free(writer->file);
        writer->file = file;
    }
}

/* The heading as the file spells it, or as a new one would be. */
static char *group_for(const Writer *writer, const char *word, const char *name)
{
    for (unsigned i = 0; i < writer->file->entries->len; i++) {
        const KeyFileEntry *entry = writer->file->entries->pdata[i];
        const char *own = value_heading_name(entry->group, word);
        if (own && g_str_equal(own, name))
            return g_strdup(entry->group);
    }
    return g_strjoin(" ", word, name, NULL);
}

/* `implied` is what the group would say without its keys. */
static void write_frame(Writer *writer, const char *group, SpriteFrame frame, SpriteFrame implied)
{
    SpriteFrame said = implied;
    read_frame(writer->file, group, &said, NULL);
    g_autofree char *origin = g_strdup_printf("%d,%d", frame.origin_x, frame.origin_y);
    g_autofree char *box =
        g_strdup_printf("%d,%d,%d,%d", frame.box.x, frame.box.y, frame.box.width, frame.box.height);
    if (frame.origin_x != said.origin_x || frame.origin_y != said.origin_y)
        set_key(writer, group, "origin", origin);
    if (memcmp(&frame.box, &said.box, sizeof said.box) != 0)
        set_key(writer, group, "box", box);
}

static void write_frames(Writer *writer, const SpriteSheet *sheet, const SpriteSheet *old)
{
    write_frame(writer, MAIN_GROUP, sheet->usual,
                whole_frame(sheet->frame_width, sheet->frame_height));
    for (uint32_t number = 0; number < SPRITE_MAX_FRAMES; number++) {
        g_autofree char *name = g_strdup_printf("%u", number);
        g_autofree char *group = group_for(writer, "frame", name);
        if (old && g_hash_table_contains(old->frames, GUINT_TO_POINTER(number)) &&
            !g_hash_table_contains(sheet->frames, GUINT_TO_POINTER(number))) {
            set_key(writer, group, "origin", NULL);
            set_key(writer, group, "box", NULL);
        }
        write_frame(writer, group, sprite_sheet_frame(sheet, number), sheet->usual);
    }
}

static char *describe_steps(const GArray *steps, uint32_t usual_ticks)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < steps->len; i++) {
        const AnimationStep step = g_array_index(steps, AnimationStep, i);
        g_string_append_printf(text, i ? " %u" : "%u", step.frame);
        if (step.ticks != usual_ticks)
            g_string_append_printf(text, ":%u", step.ticks);
    }
    return g_string_free(text, false);
}

static void write_animation(Writer *writer, const SpriteAnimation *animation,
                            const SpriteAnimation *old)
{
    g_autofree char *group = group_for(writer, "animation", animation->name);
    const GArray *steps = animation->steps;
    const uint32_t usual =
        steps->len ? g_array_index(steps, AnimationStep, 0).ticks : SPRITE_USUAL_TICKS;
    g_autofree char *frames = describe_steps(steps, usual);
    g_autofree char *old_frames = old ? describe_steps(old->steps, usual) : NULL;
    g_autofree char *ticks = g_strdup_printf("%u", usual);
    if (g_strcmp0(frames, old_frames) != 0) {
        set_key(writer, group, "frames", frames);
        set_key(writer, group, "ticks", ticks);
    }
    if (animation->loops != (!old || old->loops))
        set_key(writer, group, "loop", animation->loops ? NULL : "false");
}

/* Games know animations by name, so the file's order is left as it is. */
static void write_animations(Writer *writer, const SpriteSheet *sheet, const SpriteSheet *old)
{
    for (unsigned i = 0; old && i < old->animations->len; i++) {
        const char *name = ((const SpriteAnimation *)old->animations->pdata[i])->name;
        const SpriteAnimation *kept = find_animation(sheet, name);
        g_autofree char *group = group_for(writer, "animation", name);
        g_autofree char *new_group = kept ? g_strconcat("animation ", kept->name, NULL) : NULL;
        if (!kept)
            take_text(writer, key_groups_remove(writer->file, group));
        else if (!g_str_equal(kept->name, name))
            take_text(writer, key_groups_rename(writer->file, group, new_group));
    }
    for (unsigned i = 0; i < sheet->animations->len; i++) {
        const SpriteAnimation *animation = sheet->animations->pdata[i];
        if (find_animation(sheet, animation->name) != animation && !writer->error)
            file_refuse(writer->file->path, &writer->error, _("two animations are named “%s”"),
                        animation->name);
        write_animation(writer, animation, old ? find_animation(old, animation->name) : NULL);
    }
}

GBytes *sprite_sheet_serialise(const SpriteSheet *sheet, GError **error)
{
    static const char blank[] = "[" MAIN_GROUP "]\nversion=1\n";
    const char *path = sheet->path ? sheet->path : "";
    g_autoptr(GBytes) original =
        sheet->original ? g_bytes_ref(sheet->original) : g_bytes_new_static(blank, strlen(blank));
    g_autoptr(SpriteSheet) old = sprite_sheet_parse(original, path, NULL);
    Writer writer = {versioned_file_parse(original, path, MAIN_GROUP, NULL), NULL};
    g_autofree char *size = g_strdup_printf("%ux%u", sheet->frame_width, sheet->frame_height);
    set_key(&writer, MAIN_GROUP, "picture", sheet->picture);
    if (!old || old->frame_width != sheet->frame_width || old->frame_height != sheet->frame_height)
        set_key(&writer, MAIN_GROUP, "size", size);
    write_frames(&writer, sheet, old);
    write_animations(&writer, sheet, old);

    g_autoptr(KeyFile) file = writer.file;
    g_autoptr(SpriteSheet) check = writer.error ? NULL : read_sheet(file, &writer.error);
    if (!check)
        g_propagate_error(error, writer.error);
    return check ? key_file_bytes(file) : NULL;
}
