/* Metasprites and their animations: a .sprite text file that cuts a picture into a grid of frames.
 * pixmap.h describes parse() and serialise(). */
#pragma once

#include <gio/gio.h>

#include "app/assets/fault.h"

enum {
    SPRITE_MAX_FRAMES = 255,
    SPRITE_MAX_FRAME_SIDE = 128,
    SPRITE_MAX_ANIMATIONS = 255,
    SPRITE_MAX_STEPS = 127,
    SPRITE_MAX_TICKS = 255,
    SPRITE_USUAL_TICKS = 8,
};

/* Both are in pixels from the frame's top left corner. */
typedef struct SpriteFrame {
    int32_t origin_x, origin_y;
    PixelRect box; /* for hits */
} SpriteFrame;

typedef struct AnimationStep {
    uint32_t frame;
    uint32_t ticks; /* frames of the console, from 1 */
} AnimationStep;

typedef struct SpriteAnimation {
    char *name;
    GArray *steps; /* AnimationStep; at least one */
    bool loops;
} SpriteAnimation;

typedef struct SpriteSheet {
    char *picture; /* as the file spells it; see path_beside() */
    uint32_t frame_width, frame_height;
    SpriteFrame usual;     /* for every frame that has none of its own */
    GHashTable *frames;    /* see sprite_sheet_frame() */
    GPtrArray *animations; /* SpriteAnimation, owned; their names differ */

    char *path;
    GBytes *original;
} SpriteSheet;

/* With the origin in the middle, the whole frame as the box, and no animations. */
SpriteSheet *sprite_sheet_new(const char *picture, uint32_t frame_width, uint32_t frame_height);
SpriteSheet *sprite_sheet_parse(GBytes *bytes, const char *path, GError **error);
/* Fails, with the reason, if the sheet could not be read back. */
GBytes *sprite_sheet_serialise(const SpriteSheet *sheet, GError **error);
void sprite_sheet_free(SpriteSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpriteSheet, sprite_sheet_free)

/* Frames are numbered from 0, row by row. */
SpriteFrame sprite_sheet_frame(const SpriteSheet *sheet, uint32_t number);
void sprite_sheet_set_frame(SpriteSheet *sheet, uint32_t number, SpriteFrame frame);
PixelRect sprite_sheet_frame_place(const SpriteSheet *sheet, uint32_t picture_width,
                                   uint32_t number);
/* It loops, and has no steps yet. */
SpriteAnimation *sprite_sheet_add_animation(SpriteSheet *sheet, const char *name);
