/* Cameras that count 256ths of a pixel. */
#include <cartwright/camera.h>
#include <cartwright/scroll.h>

#include "scratch.h"

#define TRAVEL_MAX 127

void Camera_Init(register Camera8_8 *cam)
{
    cam->fx = 0;
    cam->fy = 0;
    cam->target_fx = 0;
    cam->target_fy = 0;
    cam->min_fx = 0;
    cam->min_fy = 0;
    cam->max_fx = 0;
    cam->max_fy = 0;
    cam->use_target = 0;
    cam->use_bounds = 0;
}

static void keep_within_bounds(register Camera8_8 *cam)
{
    FAST s16 position;

    position = cam->fx;
    if (position < cam->min_fx)
        cam->fx = cam->min_fx;
    else if (cam->max_fx < position)
        cam->fx = cam->max_fx;

    position = cam->fy;
    if (position < cam->min_fy)
        cam->fy = cam->min_fy;
    else if (cam->max_fy < position)
        cam->fy = cam->max_fy;
}

void Camera_Set(Camera8_8 *cam, s16 fx, s16 fy)
{
    cam->fx = fx;
    cam->fy = fy;
    if (cam->use_bounds)
        keep_within_bounds(cam);
}

void Camera_Add(register Camera8_8 *cam, s16 dfx, s16 dfy)
{
    cam->fx += dfx;
    cam->fy += dfy;
    if (cam->use_bounds)
        keep_within_bounds(cam);
}

void Camera_SetTarget(Camera8_8 *cam, s16 fx, s16 fy)
{
    FAST Camera8_8 *aimed;

    aimed = cam;
    aimed->target_fx = fx;
    aimed->target_fy = fy;
    aimed->use_target = 1;
}

void Camera_ClearTarget(Camera8_8 *cam)
{
    cam->use_target = 0;
}

void Camera_StepTowardTarget(register Camera8_8 *cam, u8 shift)
{
    FAST s16 position;

    if (!cam->use_target)
        return;
    if (shift > 7)
        shift = 7;
    position = cam->fx;
    position += (s16)(cam->target_fx - position) >> shift;
    cam->fx = position;
    position = cam->fy;
    position += (s16)(cam->target_fy - position) >> shift;
    cam->fy = position;
    if (position == cam->target_fy && cam->fx == cam->target_fx)
        cam->use_target = 0;
    if (cam->use_bounds)
        keep_within_bounds(cam);
}

void Camera_SetBounds(register Camera8_8 *cam, s16 min_fx, s16 min_fy, s16 max_fx, s16 max_fy)
{
    cam->min_fx = min_fx;
    cam->min_fy = min_fy;
    cam->max_fx = max_fx;
    cam->max_fy = max_fy;
    cam->use_bounds = 1;
    keep_within_bounds(cam);
}

static u8 travel(u16 world, u16 screen)
{
    if (world <= screen)
        return 0;
    world -= screen;
    return world > TRAVEL_MAX ? TRAVEL_MAX : (u8)world;
}

void Camera_ClampToSize(register Camera8_8 *cam, u16 world_w_px, u16 world_h_px, u16 screen_w_px,
                        u16 screen_h_px)
{
    cam->min_fx = 0;
    cam->min_fy = 0;
    cam->max_fx = travel(world_w_px, screen_w_px) << 8;
    cam->max_fy = travel(world_h_px, screen_h_px) << 8;
    cam->use_bounds = 1;
    keep_within_bounds(cam);
}

void Camera_ClearBounds(Camera8_8 *cam)
{
    cam->use_bounds = 0;
}

/* The brackets keep the header's macros of the same names from expanding. */

s16(Camera_WorldToScreenX)(const Camera8_8 *cam, s16 world_x)
{
    return Camera_WorldToScreenX(cam, world_x);
}

s16(Camera_WorldToScreenY)(const Camera8_8 *cam, s16 world_y)
{
    return Camera_WorldToScreenY(cam, world_y);
}

s16(Camera_ScreenToWorldX)(const Camera8_8 *cam, s16 screen_x)
{
    return Camera_ScreenToWorldX(cam, screen_x);
}

s16(Camera_ScreenToWorldY)(const Camera8_8 *cam, s16 screen_y)
{
    return Camera_ScreenToWorldY(cam, screen_y);
}

void Camera_ApplyBg(const Camera8_8 *cam)
{
    Scroll_SetBg(CAMERA_PIXELS_(cam->fx), CAMERA_PIXELS_(cam->fy));
}

void Camera_ApplyBgBuffered(const Camera8_8 *cam)
{
    Scroll_SetBgBuffered(CAMERA_PIXELS_(cam->fx), CAMERA_PIXELS_(cam->fy));
}
