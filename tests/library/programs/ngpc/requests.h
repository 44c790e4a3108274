/* What tests/library/ngpc.c asks of calls.c. Both sides include this. */
#pragma once

enum {
    INIT = 1,
    VSYNC,
    HALT_FRAMES,
    REDRAW,
    COMMAND_COPY,
    COMMAND_FILL,
    COMMANDS_FLUSH,
    COMMANDS_PENDING,
    COMMANDS_DROPPED,
    COMMANDS_FLOOD,
    PAD_UPDATE,
    PAD_REPEAT,
    RANDOM,
    QUICK_RANDOM,
    PRODUCT,
    PUT_TILE,
    SET_PALETTE,
    FADE_LEVEL,
    SET_SPRITE,
    CHANGE_SPRITE,
    SHOW_BAR,
    TIME_WORK,
    USE_AIDS,
};

enum {
    CALLS_BUFFER_WORDS = 2048
};
