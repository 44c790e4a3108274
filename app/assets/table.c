/* Reading the asset table. table_edits.c changes it. */
#include "app/assets/table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/assets/pixmap.h"
#include "app/assets/values.h"
#include "app/assets/video_format.h"
#include "app/project/file_name.h"
#include "emulation/file.h"

enum {
    MAX_MACRO_LENGTH = 60, /* cc65 tells names apart by their first 64 characters */
};

const char *const compression_names[] = {"none", "rle", "zx0", NULL};

Asset *asset_new(const char *name, const AssetKind *kind, const char *path)
{
    g_autofree char *c_name = value_c_name(name);
    Asset *asset = g_new(Asset, 1);
    *asset = (Asset){
        .name = g_strdup(name),
        .macro = g_strconcat("ASSET_", c_name, NULL),
        .kind = kind,
        .path = g_canonicalize_filename(path, NULL),
        .bank = ASSET_BANK_AUTOMATIC,
        .keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .project_file = g_canonicalize_filename(path, NULL),
    };
    return asset;
}

void asset_free(Asset *asset)
{
    g_free(asset->name);
    g_free(asset->macro);
    g_free(asset->path);
    g_hash_table_unref(asset->keys);
    g_free(asset->project_file);
    g_free(asset->problem);
    g_free(asset);
}

const char *asset_switch(const Asset *asset, const char *key)
{
    const char *value = g_hash_table_lookup(asset->keys, key);
    return value && *value ? value : NULL;
}

bool asset_switch_is_on(const Asset *asset, const char *key)
{
    bool value = false;
    return asset_switch(asset, key) && value_read_boolean(asset_switch(asset, key), &value) &&
           value;
}

bool asset_ignores(const Asset *asset, const char *key)
{
    for (const AssetSwitch *const *option = asset->kind->switches; option && *option; option++) {
        if (g_str_equal(key, (*option)->key))
            return false;
    }
    if (g_str_has_prefix(key, "file."))
        return !target_find(key + strlen("file."), NULL);
    return !g_strv_contains((const char *[]){"file", "type", "bank", "compression", NULL}, key);
}

char *asset_path_for(const Asset *asset, const Target *target)
{
    g_autofree char *key = g_strconcat("file.", target->name, NULL);
    const char *own = asset_switch(asset, key);
    return own ? path_beside(asset->project_file, own) : asset_file_for(asset->path, target);
}

char *asset_file_for(const char *path, const Target *target)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *own = g_build_filename(folder, target->name, name, NULL);
    return g_strdup(g_file_test(own, G_FILE_TEST_EXISTS) ? own : path);
}

GBytes *asset_read_file_for(void *target, const char *path, GError **error)
{
    g_autofree char *own = asset_file_for(path, target);
    return file_read_bytes(own, ASSET_MAX_FILE_SIZE, error);
}

const Target *asset_file_owner(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(folder);
    const Target *target = target_find(name, NULL);
    return target && g_str_equal(target->name, name) ? target : NULL;
}

/* ---- Checking. The first problem is the one that is kept. ---- */

G_GNUC_PRINTF(2, 3) static void complain(Asset *asset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!asset->problem)
        asset->problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

static void check_name(Asset *asset, const GPtrArray *earlier)
{
    if (g_str_equal(asset->macro, "ASSET_"))
        complain(asset, _("its name needs a letter or a digit"));
    if (strlen(asset->macro) > MAX_MACRO_LENGTH)
        complain(asset, _("its name is too long for C"));
    if (g_regex_match_simple("^ASSET_(COUNT$|TYPE_|PACKED_|LACKS_|LOADED_MAX$)", asset->macro, 0,
                             0))
        complain(asset, _("the library has a use for the name %s"), asset->macro);
    for (unsigned i = 0; i < asset->id; i++) {
        const Asset *other = earlier->pdata[i];
        if (g_str_equal(other->macro, asset->macro))
            complain(asset, _("“%s” is also %s in C"), other->name, asset->macro);
    }
}

static void read_source(Asset *asset)
{
    const char *file = asset_switch(asset, "file"), *type = asset_switch(asset, "type");
    if (file) {
        g_free(asset->path);
        asset->path = path_beside(asset->project_file, file);
    } else {
        complain(asset, _("it has no file"));
    }
    const AssetKind *kind = type ? asset_kind_find(type) : asset_kind_for_file(asset->path);
    asset->kind = kind ? kind : &raw_kind;
    if (kind)
        return;
    g_autoptr(GString) known = g_string_new(NULL);
    for (const AssetKind *const *each = asset_kinds; *each; each++)
        g_string_append_printf(known, known->len ? ", %s" : "%s", (*each)->name);
    complain(asset, _("%s cannot be “%s”; it is one of: %s"), "type", type, known->str);
}

static void read_bank(Asset *asset)
{
    const char *text = asset_switch(asset, "bank");
    int32_t bank;
    if (!text || g_ascii_strcasecmp(text, "auto") == 0)
        return;
    if (value_read_numbers(text, &bank, 1) && bank >= 0 && bank <= G_MAXUINT8)
        asset->bank = bank;
    else
        complain(asset, _("bank cannot be “%s”; it is auto, or a number up to 255"), text);
}

static void read_compression(Asset *asset)
{
    const char *text = asset_switch(asset, "compression");
    Compression method = COMPRESSION_NONE;
    while (text && compression_names[method] &&
           g_ascii_strcasecmp(compression_names[method], text) != 0)
        method++;
    if (!compression_names[method])
        complain(asset, _("%s cannot be “%s”; it is one of: %s"), "compression", text,
                 "none, rle, zx0");
    else if (method && !asset->kind->compresses)
        complain(asset, _("an asset of type %s cannot be compressed"), asset->kind->name);
    else
        asset->compression = method;
}

/* NULL if the text will do; otherwise an example of one that would. */
static const char *wanted_spelling(AssetSwitchType type, const char *text)
{
    bool truth;
    uint32_t colour;
    int32_t numbers[2];
    switch (type) {
    case SWITCH_BOOLEAN: return value_read_boolean(text, &truth) ? NULL : "true";
    case SWITCH_COLOUR: return colour_parse(text, &colour) ? NULL : "#ff00ff";
    case SWITCH_SIZE:
        return value_read_numbers(text, numbers, 2) && numbers[0] > 0 && numbers[1] > 0 ? NULL
                                                                                        : "16x16";
    case SWITCH_NUMBER: return value_read_numbers(text, numbers, 1) ? NULL : "12";
    default: return NULL;
    }
}

static void check_switches(Asset *asset)
{
    for (const AssetSwitch *const *option = asset->kind->switches; option && *option; option++) {
        const char *text = asset_switch(asset, (*option)->key);
        const char *example = text ? wanted_spelling((*option)->type, text) : NULL;
        if (example)
            complain(asset, _("%s cannot be “%s”; it is written like %s"), (*option)->key, text,
                     example);
    }
}

/* ---- The table ---- */

static bool read_groups(GPtrArray *table, const KeyFile *file, GError **error)
{
    Asset *asset = NULL;
    for (unsigned i = 0; i < file->entries->len; i++) {
        const KeyFileEntry *entry = file->entries->pdata[i];
        const char *name = value_heading_name(entry->group, "asset");
        if (name && entry->key && asset) {
            g_hash_table_insert(asset->keys, g_ascii_strdown(entry->key, -1),
                                g_strdup(entry->value));
        } else if (name) {
            if (table->len == ASSETS_MAX)
                return key_file_refuse(file, entry->line, error,
                                       _("a project can have at most %d assets"), ASSETS_MAX);
            asset = asset_new(name, &raw_kind, file->path);
            asset->id = table->len;
            asset->line = entry->line;
            g_ptr_array_add(table, asset);
        }
    }
    return true;
}

GPtrArray *asset_table_read(const Project *project, GError **error)
{
    g_autoptr(GPtrArray) table = g_ptr_array_new_with_free_func((GDestroyNotify)asset_free);
    if (project_key_file(project) && !read_groups(table, project_key_file(project), error))
        return NULL;
    for (unsigned i = 0; i < table->len; i++) {
        Asset *asset = table->pdata[i];
        check_name(asset, table);
        read_source(asset);
        read_bank(asset);
        read_compression(asset);
        check_switches(asset);
    }
    return g_steal_pointer(&table);
}

const Asset *asset_table_find(const GPtrArray *table, const char *name)
{
    for (unsigned i = 0; i < table->len; i++) {
        if (g_ascii_strcasecmp(((const Asset *)table->pdata[i])->name, name) == 0)
            return table->pdata[i];
    }
    return NULL;
}
