/* Sprites from the asset table. An Animation remembers where its frame is, so drawing it costs
 * little more than drawing its parts. */
#include <cartwright/sprite.h>

#include "asset_art.h"
#include "scratch.h"
#include "video.h"

#define BODY ((const SpriteBody *)ART_AT(ART_HEAD->body))
#define OFFSETS(body) ((const u16 *)((body) + 1))
#define ID_OF(name) ((u8)((name) >> 8))

/* For a sprite that could not be loaded */
static const SpriteFrame no_frame = {0, 0, 0, 0, 0};

/* What asset_draw_sprite() drew last. The same frame is often drawn many times over. */
static Animation still;

u8 asset_load_sprite(u8 id)
{
    const LoadedAsset *loaded;

    if (!asset_open(id, ASSET_TYPE_SPRITE))
        return 0;
    loaded = art_load(id, 1);
    asset_close();
    return loaded != 0;
}

/* The asset must be open. */
static void bind(register Animation *animation)
{
    const LoadedAsset *loaded = art_load(ID_OF(animation->name), 1);

    animation->scene = asset_scene;
    animation->bank = asset_now.bank;
    animation->first_tile = loaded ? loaded->first_tile : 0;
    animation->flags = loaded ? SPRITE_PALETTE(loaded->palette) : 0;
    animation->art = asset_now.ptr;
    animation->body = (const u8 *)BODY;
}

u8 animation_bind(register Animation *animation)
{
    if (animation->scene == asset_scene)
        return 1;
    animation->steps = 0;
    if (!asset_open(ID_OF(animation->name), ASSET_TYPE_SPRITE)) {
        animation->frame = (const u8 *)&no_frame;
        animation->first_tile = 0;
        return 0;
    }
    bind(animation);
    asset_close();
    return 1;
}

/* These two need the sprite's bank to be in the window. The body lists where each frame is, and
 * then each animation. */
#define LISTED(animation, body, index) ((animation)->art + OFFSETS(body)[index])
#define FRAME(animation, body, number) \
    ((number) < (body)->frame_count ? LISTED(animation, body, number) : (const u8 *)&no_frame)

/* This is one function because cc65 is slow to call others. */
u8 animation_take_step(Animation *stepping)
{
    FAST Animation *animation;
    FAST const SpriteBody *body;
    FAST const AnimationHead *head;
    FAST const u8 *step;
    FAST u8 previous, number;

    if (stepping->scene != asset_scene && !animation_bind(stepping))
        return 0;
    animation = stepping;
    previous = bank_enter(animation->bank);
    body = (const SpriteBody *)animation->body;
    if (!animation->steps) {
        number = (u8)animation->name;
        if (number >= body->animation_count)
            number = 0;
        animation->steps = LISTED(animation, body, body->frame_count + number);
    }
    head = (const AnimationHead *)animation->steps;
    number = animation->step;
    if (number >= head->step_count) {
        animation->has_ended = !head->loops;
        animation->step = number = head->loops ? 0 : head->step_count - 1;
    }
    step = (const u8 *)(head + 1) + (u8)(number << 1);
    if (!animation->ticks)
        animation->ticks = step[1];
    number = *step;
    animation->frame = FRAME(animation, body, number);
    bank_leave(previous);
    return animation->has_ended;
}

void animation_restart(Animation *animation, u16 name)
{
    FAST Animation *starting;

    starting = animation;
    if (ID_OF(name) != ID_OF(starting->name))
        starting->scene = 0;
    starting->name = name;
    starting->steps = 0;
    starting->step = 0;
    starting->ticks = 0;
    starting->has_ended = 0;
    animation_start(starting);
}

void animation_play(Animation *animation, u16 name)
{
    if (animation->name != name || !animation->ticks)
        animation_restart(animation, name);
}

void animation_reload(Animation *animation)
{
    if (animation->ticks)
        animation_take_step(animation);
}

/* 6502/animation.s has these two. */
#ifndef __CC65__
u8 animation_update(Animation *animation)
{
    if (animation->has_ended || !animation->ticks || --animation->ticks)
        return animation->has_ended;
    ++animation->step;
    return animation_take_step(animation);
}

#ifndef ANIMATION_DRAW_IN_ASSEMBLY
void animation_draw(Animation *animation, s16 x, s16 y, u8 flags)
{
    const SpriteFrame *frame;
    u8 previous;

    if (animation->scene != asset_scene)
        animation_reload(animation);
    sprite_first_tile = animation->first_tile;
    if (!sprite_first_tile)
        return;
    frame = (const SpriteFrame *)animation->frame;
    previous = bank_enter(animation->bank);
    sprite_draw_parts(x, y, (const MetaSpritePart *)(frame + 1), frame->part_count,
                      flags ^ animation->flags);
    bank_leave(previous);
    sprite_first_tile = 0;
}
#endif
#endif

static void change_still(u8 id, u8 frame)
{
    u8 previous;

    if (ID_OF(still.name) != id)
        still.scene = 0;
    still.name = (u16)id << 8;
    still.step = frame;
    if (!animation_bind(&still))
        return;
    previous = bank_enter(still.bank);
    still.frame = FRAME(&still, (const SpriteBody *)still.body, frame);
    bank_leave(previous);
}

void asset_draw_sprite(u8 id, u8 frame, s16 x, s16 y, u8 flags)
{
    if (still.scene != asset_scene || ID_OF(still.name) != id || still.step != frame)
        change_still(id, frame);
    animation_draw(&still, x, y, flags);
}

void animation_box(Animation *animation, s16 x, s16 y, u8 flags, register Box16 *box)
{
    FAST SpriteFrame frame;

    far_data_read(animation->bank, animation->frame ? animation->frame : (const u8 *)&no_frame,
                  &frame, sizeof frame);
    box->w = frame.box_width;
    box->h = frame.box_height;
    box->x = flags & SPRITE_FLAG_XFLIP ? x - frame.box_x - frame.box_width : x + frame.box_x;
    box->y = flags & SPRITE_FLAG_YFLIP ? y - frame.box_y - frame.box_height : y + frame.box_y;
}
