#include "app/assets/kind.h"

#include "app/assets/sound/kinds.h"
#include "app/project/file_name.h"

const AssetKind *const asset_kinds[] = {
    &picture_kind, &tiles_kind,  &sprite_kind, &map_kind, &palette_kind, &font_kind,
    &song_kind,    &effect_kind, &sample_kind, &raw_kind, NULL,
};

const AssetKind *asset_kind_find(const char *name)
{
    const AssetKind *const *kind = asset_kinds;
    while (*kind && g_ascii_strcasecmp((*kind)->name, name) != 0)
        kind++;
    return *kind;
}

const AssetKind *asset_kind_for_file(const char *path)
{
    for (const AssetKind *const *kind = asset_kinds; *kind; kind++) {
        for (const char *const *extension = (*kind)->extensions; *extension; extension++) {
            if (path_has_extension(path, *extension))
                return *kind;
        }
    }
    return &raw_kind;
}
