/* What the tests may ask of video.c, maps.c, scrolling.c and saves.c, and the map that both sides
 * know. */
#ifndef VIDEO_REQUESTS_H
#define VIDEO_REQUESTS_H

enum {
    END_FRAME = 1,
    DISPLAY_OFF,
    FLUSH,
    WRITE,
    FILL,
    QUEUE_COPY,
    QUEUE_FILL,
    QUEUE_TILE,
    QUEUE_RECTANGLE,
    QUEUE_BLOCK,
    QUEUE_USED,
    QUEUE_DROPPED,
    MAP_FILL,
    MAP_DRAW,
    MAP_PALETTE,
    SET_COLOURS,
    FADE,
    PRINT,
    LIST_BEGIN,
    LIST_ROTATE,
    LIST_SPRITE,
    LIST_PARTS,
    LIST_END,
    LINES_CLEAR,
    LINES_CLAIM,
    LINES_CLAIM_PICTURE,
    SLOT_HEIGHT,
    SLOT_TAKE,
    SLOT_GIVE_BACK,
    SLOT_PARTS,
    SLOT_ENDED_LIST,
    SLOT_MOST_ON_A_LINE,
    ATTRIBUTE_FILL,
    ATTRIBUTE_QUEUE,
    STREAM_BEGIN,
    STREAM_STEP,
    SUM_UNDER_HOOK,
    WAIT_MASKED,
    IS_PAL,

    OPEN_MAP,
    GLIDE,
    FLAGS_AT,
    FLAGS_IN,
    MOVE_TO_RAM,
    MAP_SIZE,
    GET_CELL,
    SET_CELL,
    STATUS_BAR,
    CAMERA_STEP,
    ACTORS_COLLIDE,

    DRAW_NOISE,
    BUSY_FRAME,
    SCROLL_INIT,
    SCROLL_SET_X,
    SCROLL_SET_Y,
    SCROLL_ADD,
    SCROLL_BUFFER,
    SCROLL_FLUSH,
    SCROLL_GET,
    CAMERA_SET,
    CAMERA_CENTRE,
    CAMERA_APPLY,
    BASE_CTRL,
    SPLIT_RESET,
    SPLIT_PUSH,
    SPLIT_COMMIT,
    WINDOW_SHOW,
    WINDOW_HIDE,
    WINDOW_SET_X,
    WINDOW_SET_Y,
    WINDOW_ADD,
    WINDOW_BUFFER,
    WINDOW_GET,

    SAVE_WRITE,
    SAVE_READ,
    SAVE_ERASE
};

#define WORLD_WIDTH 50
#define WORLD_HEIGHT 40
#define WORLD_KINDS 7
#define WORLD_CELL(n) (((n)*1ul * (n) / 13 + (n) / 3) % WORLD_KINDS)
#define KIND_TILE(kind, corner) (1 + 4 * (kind) + (corner))
#define KIND_PALETTE(kind) ((kind) % 4)
#define KIND_FLAGS(kind) (1 << (kind))

#endif
