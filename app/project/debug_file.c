#include "app/project/debug_file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "app/project/file_name.h"
#include "app/project/folder.h"
#include "app/project/key_file.h"
#include "app/project/text_file.h"

#define DEBUG_FILE "debugger.ini"
#define VERSION 1

static const char *const kind_keys[BREAK_KINDS] = {"at", "write", "read"};

char *debug_file_path(const Project *project, const char *opened)
{
    if (project && !project_is_loose(project) && !project_is_read_only(project))
        return g_build_filename(project_folder(project), DEBUG_FILE, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, opened, -1);
    g_autofree char *base = g_path_get_basename(opened);
    g_autofree char *name = g_strdup_printf("%.100s-%.12s.ini", base, hash);
    return g_build_filename(g_get_user_data_dir(), "cartwright", "debugger", name, NULL);
}

/* ---- Loading ---- */

static bool is(const char *word, const char *wanted)
{
    return g_ascii_strcasecmp(word, wanted) == 0;
}

static const char *value_of(const KeyFile *file, const char *group, const char *key)
{
    const KeyFileEntry *entry = key_file_find(file, group, key);
    return entry ? entry->value : "";
}

static void read_breakpoint(DebugSetup *setup, const KeyFile *file, const KeyFileEntry *entry,
                            BreakKind kind, const char *folder)
{
    uint32_t line = 0;
    g_autofree char *name = kind == BREAK_AT ? breakpoint_split_line(entry->value, &line) : NULL;
    g_autofree char *path = name ? g_canonicalize_filename(name, folder) : NULL;
    Breakpoint *breakpoint =
        debug_setup_add(setup, kind, path ? path : entry->value, path ? MAX(line, 1) : 0);
    g_free(breakpoint->anchor);
    g_free(breakpoint->condition);
    breakpoint->anchor = g_strdup(value_of(file, entry->group, "text"));
    breakpoint->condition = g_strdup(value_of(file, entry->group, "if"));
    breakpoint->enabled = !is(value_of(file, entry->group, "enabled"), "no");
}

static bool read_entry(DebugSetup *setup, const KeyFile *file, const KeyFileEntry *entry,
                       const char *folder, GError **error)
{
    if (is(entry->group, "watches")) {
        g_ptr_array_add(setup->watches, g_strdup(entry->value));
        return true;
    }
    for (BreakKind kind = 0; kind < BREAK_KINDS; kind++) {
        if (is(entry->key, kind_keys[kind])) {
            read_breakpoint(setup, file, entry, kind, folder);
            return true;
        }
    }
    if (is(entry->key, "enabled") && !is(entry->value, "yes") && !is(entry->value, "no"))
        return key_file_refuse(file, entry->line, error, _("“enabled” must be yes or no"));
    return is(entry->key, "version") || is(entry->key, "text") || is(entry->key, "if") ||
           is(entry->key, "enabled") ||
           key_file_refuse(file, entry->line, error, _("there is no setting called “%s”"),
                           entry->key);
}

DebugSetup *debug_file_load(const char *path, const char *folder, GError **error)
{
    g_autoptr(DebugSetup) setup = debug_setup_new();
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&setup);
    g_autoptr(KeyFile) file = key_file_read(path, error);
    if (!file)
        return NULL;
    const KeyFileEntry *version = key_file_find(file, "debugger", "version");
    if (!version) {
        key_file_refuse(file, 1, error, _("there is no [%s] group with a version"), "debugger");
        return NULL;
    }
    if (!key_file_check_version(file, version, VERSION, error))
        return NULL;
    for (uint32_t i = 0; i < file->entries->len; i++) {
        const KeyFileEntry *entry = file->entries->pdata[i];
        if (entry->key && !read_entry(setup, file, entry, folder, error))
            return NULL;
    }
    return g_steal_pointer(&setup);
}

/* ---- Saving ---- */

static void write_key(GString *text, const char *key, const char *value)
{
    g_autofree char *line = g_strdelimit(g_utf8_make_valid(value, -1), "\r\n", ' ');
    if (*line)
        g_string_append_printf(text, "%s=%s\n", key, line);
}

static void write_breakpoint(GString *text, const Breakpoint *breakpoint, const char *folder)
{
    const size_t inside = path_is_below(folder, breakpoint->where) ? strlen(folder) + 1 : 0;
    g_autofree char *line = g_strdup_printf("%s:%u", breakpoint->where + inside, breakpoint->line);
    write_key(text, kind_keys[breakpoint->kind], breakpoint->line ? line : breakpoint->where);
    write_key(text, "text", breakpoint->anchor);
    write_key(text, "if", breakpoint->condition);
    write_key(text, "enabled", breakpoint->enabled ? "" : "no");
}

bool debug_file_save(const DebugSetup *setup, const char *path, const char *folder, GError **error)
{
    if (setup->breakpoints->len == 0 && setup->watches->len == 0) {
        g_remove(path);
        return true;
    }
    g_autoptr(GString) text = g_string_new("[debugger]\nversion=" G_STRINGIFY(VERSION) "\n");
    for (uint32_t i = 0; i < setup->breakpoints->len; i++) {
        g_string_append_printf(text, "\n[breakpoint %u]\n", i + 1);
        write_breakpoint(text, setup->breakpoints->pdata[i], folder);
    }
    g_string_append(text, setup->watches->len ? "\n[watches]\n" : "");
    for (uint32_t i = 0; i < setup->watches->len; i++) {
        g_autofree char *key = g_strdup_printf("watch%u", i + 1);
        write_key(text, key, setup->watches->pdata[i]);
    }
    g_autofree char *parent = g_path_get_dirname(path);
    return folder_make(parent, error) && text_file_write(path, text->str, -1, error);
}
