/* A file of [groups] and key=value lines that can be edited without disturbing it. GKeyFile would
 * rewrite its spacing and line ends, tell letter cases apart, and give no line numbers. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct KeyFileEntry {
    char *group, *key, *value; /* `key` and `value` are NULL for a group's heading */
    unsigned line;
} KeyFileEntry;

typedef struct KeyFile {
    char *path;
    GPtrArray *lines;   /* as they stand in the file, each with its line end */
    GPtrArray *entries; /* KeyFileEntry, in order */
} KeyFile;

KeyFile *key_file_read(const char *path, GError **error);
KeyFile *key_file_parse(const char *path, const char *text, size_t size, GError **error);
void key_file_free(KeyFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyFile, key_file_free)

/* Groups and keys match in any letter case. NULL if there is no such key. */
const KeyFileEntry *key_file_find(const KeyFile *file, const char *group, const char *key);
/* A copy in which one key has a new value, or is gone if `value` is NULL. */
KeyFile *key_file_with(const KeyFile *file, const char *group, const char *key, const char *value,
                       GError **error);
/* Replaces `*file` by one with a key set, or removed. False, and no change, if it cannot be. */
bool key_file_update(KeyFile **file, const char *group, const char *key, const char *value,
                     GError **error);
char *key_file_text(const KeyFile *file);
GBytes *key_file_bytes(const KeyFile *file);

/* Refuses a version that is no number, or is past `newest`. */
bool key_file_check_version(const KeyFile *file, const KeyFileEntry *entry, unsigned newest,
                            GError **error);

/* Sets an error that begins with the entry's place, and returns false. */
bool key_file_refuse(const KeyFile *file, unsigned line, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
