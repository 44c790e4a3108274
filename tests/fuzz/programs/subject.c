/* A small game with every kind of type, and library state for the views to read. */
#include <cartwright.h>

typedef enum {
    CALM,
    CROSS = 7
} Mood;

typedef struct Hero {
    fix8 speed;
    Mood mood;
    char name[6];
    unsigned lives : 3;
    union {
        u32 whole;
        u8 parts[4];
    } score;
    struct Hero *next;
} Hero;

Hero heroes[3];
u8 grid[2][3];

#ifdef CW_APPLETINI
static const Colour colours[16] = {COLOUR_ORANGE};
static const ti_rect box = {2, 2, 8, 8};
ti_surface canvas;

static void begin(void)
{
    ti_init(1, 3);
    ti_gfx_begin(colours);
    ti_gfx_surface_create(&canvas, 32, 16);
}

static void draw(void)
{
    ti_gfx_present(&canvas, &box, NULL);
}
#else
static void begin(void)
{
    save_read(0, grid, sizeof grid);
    text_print(1, 1, "FUZZ");
}

static void draw(void)
{
    vram_queue_bg_tile(2, 2, grid[1][2]);
}
#endif

void main(void)
{
    entity_init();
    begin();
    for (;;) {
        input_update();
        heroes[1].next = heroes;
        grid[1][2] = entity_create(1, 2, 3);
        debug_trace_u8("slot", grid[1][2]);
        draw();
        system_wait_vblank();
    }
}
