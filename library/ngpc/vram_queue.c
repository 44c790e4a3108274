/* Filling the VRAM queue and sending it. common/video.h describes its records. */
#include <cartwright/display.h>
#include <string.h>

#include "ngpc_video.h"

#define FILL 0x80 /* in a record's length */
#define DATA_BYTES(length) ((length)&FILL ? 1 : (length))

/* The slowest record takes this long. */
#define RECORD_LINES 5

/* A game that still writes in the frame's last lines, with the display off, is loading a scene. One
 * that has finished by then may be waiting for VBlank in its own way. */
#define LOADING_LINES 32

#define TILE_ADDRESSES 0x1FFF
#define CELL_ADDRESSES (2 * MAP_CELLS - 1)

volatile u8 vram_queue_is_busy;

void vram_send_queue(void)
{
    const u8 *record = kq_vram_queue;
    const u8 *end = record + kq_vram_queue_used;

    if (vram_queue_is_busy)
        return;
    vram_queue_is_busy = 1;
    while (record < end && VIDEO_CAN_SEND(RECORD_LINES)) {
        vram_carry_out(record[0] << 8 | record[1], record + VRAM_RECORD_HEAD, record[2]);
        record += VRAM_RECORD_HEAD + DATA_BYTES(record[2]);
    }
    kq_vram_queue_used = record < end ? end - record : 0;
    if (kq_vram_queue_used)
        memcpy(kq_vram_queue, record, kq_vram_queue_used);
    vram_queue_is_busy = 0;
}

u8 vram_try_fill(u16 address, u8 value, u8 length)
{
    return vram_try_copy(address, &value, length | FILL);
}

void vram_put_copy(u16 address, const u8 *source, u8 length)
{
    if (video_is_on) {
        while (!vram_try_copy(address, source, length))
            video_wait_vblank(VIDEO_QUEUE);
        return;
    }
    if ((u8)(SCREEN_HEIGHT - 1 - HW_RAS_V) < LOADING_LINES)
        video_unasked = 0;
    if (kq_vram_queue_used)
        vram_send_queue();
    vram_carry_out(address, source, length);
}

void vram_put_fill(u16 address, u8 value, u8 length)
{
    vram_put_copy(address, &value, length | FILL);
}

/* As vram_carry_out() finds it */
static const u8 *locate(u16 address)
{
    if (!(address & VRAM_TILEMAP))
        return (u8 *)HW_TILE_RAM + (address & TILE_ADDRESSES);
    if (address & (VRAM_COLOURS - VRAM_TILEMAP))
        return (u8 *)HW_PAL_SPR + (u16)(address - VRAM_COLOURS);
    return (u8 *)(HW_SCR1_MAP + (address & CELL_ADDRESSES)) + (address & VRAM_ATTRIBUTES ? 1 : 0);
}

void vram_read(u16 address, void *destination, u16 length)
{
    display_off();
    for (u8 *to = destination; length; --length)
        *to++ = *locate(address++);
}
