/* The kinds of asset. A new one is an AssetKind and a line in kind.c. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Conversion Conversion;

typedef enum AssetSwitchType {
    SWITCH_BOOLEAN,
    SWITCH_COLOUR, /* #rrggbb */
    SWITCH_SIZE,   /* 16x16 */
    SWITCH_FILE,   /* from the project's folder */
    SWITCH_NUMBER,
} AssetSwitchType;

/* A key of an asset's group in the project file. Each may be left out; a boolean is then false. */
typedef struct AssetSwitch {
    const char *key;
    AssetSwitchType type;
    const char *title; /* marked for translation */
} AssetSwitch;

typedef struct AssetKind {
    const char *name;  /* as in the project file: "picture" */
    const char *title; /* marked for translation */
    uint8_t type;      /* the library's ASSET_TYPE_ number */
    bool compresses;
    /* Of source files, ended by NULL. The first is for new ones. */
    const char *const *extensions;
    const AssetSwitch *const *switches; /* ended by NULL; may be NULL */
    /* Fills in the conversion's results. It fails by a GError, or by adding faults. */
    bool (*convert)(Conversion *conversion, GError **error);
    /* Writes a new source file, and any that it refers to; may be NULL. */
    bool (*create)(const char *path, GError **error);
} AssetKind;

/* Ended by NULL. */
extern const AssetKind *const asset_kinds[];
extern const AssetKind picture_kind, tiles_kind, sprite_kind, map_kind, palette_kind, font_kind,
    raw_kind;

/* Letter case does not matter. NULL if there is none. */
const AssetKind *asset_kind_find(const char *name);
/* The first kind with the file's extension, or else raw_kind. */
const AssetKind *asset_kind_for_file(const char *path);
