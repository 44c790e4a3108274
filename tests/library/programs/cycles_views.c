/* Input, actors, cameras and each console's own colour calls. */
#include "cycles.h"

static const u8 parts[] = {0, 0, 1, 0, 8, 0, 2, 0, 0, 8, 3, 0, 8, 8, 4, 0, NES_METASPRITE_END};

struct NesActor a = {300, 95, 16, 8};
struct NesActor b = {315, 95, 16, 8};
struct NesActor far_away = {900, 95, 16, 8};
Camera8_8 cam;
u8 answer;
s16 number;

static void time_actors(void)
{
    TIME("nes_actor_set_world", nes_actor_set_world(&a, 300, 95));
    TIME("nes_actor_update_screen", nes_actor_update_screen(&a, 268, 32));
    TIME("nes_actor_collide, overlapping", answer = nes_actor_collide(&a, &b));
    TIME("nes_actor_collide, apart", answer = nes_actor_collide(&a, &far_away));
    TIME("nes_actor_draw_metasprite, 4 parts", nes_actor_draw_metasprite(&a, 0, parts));
}

static void time_cameras(void)
{
    TIME("Camera_Init", Camera_Init(&cam));
    TIME("Camera_SetBounds", Camera_SetBounds(&cam, 0, 0, 3072, 3584));
    TIME("Camera_ClampToSize", Camera_ClampToSize(&cam, 176, 160, 160, 144));
    TIME("Camera_Set", Camera_Set(&cam, 2560, 3000));
    TIME("Camera_Add", Camera_Add(&cam, 256, 512));
    TIME("Camera_SetTarget", Camera_SetTarget(&cam, 4608, 3072));
    TIME("Camera_StepTowardTarget", Camera_StepTowardTarget(&cam, 1));
    TIME("Camera_WorldToScreenX", number = Camera_WorldToScreenX(&cam, number));
    TIME("Camera_ApplyBg", Camera_ApplyBg(&cam));
    TIME("camera_clamp", camera_clamp(176, 160, 160, 144));
    TIME("camera_set", camera_set(5, 6));
    TIME("camera_follow_xy", camera_follow_xy(100, 90, 80, 72));
    TIME("camera_world_to_screen_x", number = camera_world_to_screen_x(number));
    TIME("camera_apply", camera_apply());
}

#ifdef CW_GB
/* The measuring machine is monochrome, where these would return at once. */
extern u8 system_is_cgb, palette_is_direct;

static const u16 colours[8] = {1, 2, 3, 4, 5, 6, 7, 8};

static void time_colours(void)
{
    system_is_cgb = palette_is_direct = 1;
    TIME("cgb_rgb15", number = cgb_rgb15(answer, 2, 3));
    TIME("cgb_bg_color", cgb_bg_color(1, 3, 31));
    TIME("cgb_bg_rgb", cgb_bg_rgb(2, 3, 0, 0, 31));
    TIME("cgb_bg_palette", cgb_bg_palette(4, colours));
    TIME("cgb_bg_colors, 8 colours", cgb_bg_colors(3, 2, colours, 8));
}
#elif defined(CW_NES)
static const u8 table[64] = {0xE4};

static void time_colours(void)
{
    TIME("nes_attr_shadow_copy", nes_attr_shadow_build_from_palette_map(table));
    TIME("nes_attr_shadow_fill_rect, 4x4", nes_attr_shadow_fill_rect(2, 4, 4, 4, 1));
    TIME("nes_attr_shadow_fill_rect, 32x30", nes_attr_shadow_fill_rect(0, 0, 32, 30, 2));
    TIME("nes_attr_queue_rect, 4x4", nes_attr_queue_rect(0x2000, 2, 4, 4, 4));
    TIME("nes_attr_queue_rect, 32x30", nes_attr_queue_rect(0x2000, 0, 0, 32, 30));
}
#else
#define time_colours() ((void)0)
#endif

static void cases(void)
{
    TIME("input_down", answer = btn_down(BTN_A));
    time_actors();
    time_cameras();
    time_colours();
}
