#include "app/assets/unread_keys.h"

#include <glib/gi18n.h>

#include "app/assets/table.h"
#include "app/assets/values.h"
#include "app/project/manifest.h"
#include "app/toolchain/diagnostic.h"

void unread_keys_report(const Project *project, const GPtrArray *table, GPtrArray *diagnostics)
{
    const KeyFile *file = project_key_file(project);
    for (unsigned i = 0; file && i < file->entries->len; i++) {
        const KeyFileEntry *entry = file->entries->pdata[i];
        if (!entry->key)
            continue;
        const char *name = value_heading_name(entry->group, "asset");
        const Asset *asset = name ? asset_table_find(table, name) : NULL;
        g_autofree char *key = g_ascii_strdown(entry->key, -1);
        if (asset ? !asset->problem && asset_ignores(asset, key)
                  : manifest_ignores(entry->group, key))
            diagnostics_add(diagnostics, file->path, entry->line, SEVERITY_WARNING,
                            _("“%s” has no effect in [%s]"), entry->key, entry->group);
    }
}
