; Adding a record to the VRAM queue, and carrying one out. common/video.h describes them.

        .export _vram_try_copy, _vram_carry_out

HEAD            = 3
FILL            = 7                     ; bits: of the length,
NOT_TILES       = 7                     ; and of the address's high byte
COLUMN          = 6
ATTRIBUTES      = 5
COLOURS         = 4

VRAM_COLOURS    = $9000
PALETTE_RAM     = $8200
MAPS            = $9000
TILE_RAM        = $A000

        .code

; u8 vram_try_copy(u16 address, const u8 *source, u8 length)
_vram_try_copy:
        push xhl
        push xix
        ld xhl, xbc
        ld bc, 1
        bit FILL, e
        jr nz, @sized
        ld c, e
@sized: ld (_vram_queue_is_busy), 1
        ld xix, HEAD
        add ix, bc
        add ix, (_kq_vram_queue_used)
        cp ix, (_vram_queue_capacity)
        jr ugt, @full
        ex (_kq_vram_queue_used), ix
        add ix, _ngpc_vram_queue
        ld (xix+), w
        ld (xix+), a
        ld (xix+), e
        ld xde, xix
        ldir
@full:  cp bc, 0                        ; only the copy leaves it so
        scc z, a
        ld (_vram_queue_is_busy), 0
        pop xix
        pop xhl
        ret

; void vram_carry_out(u16 address, const u8 *source, u8 length)
;
; XWA becomes the real address, and D the distance from each byte to the next.
_vram_carry_out:
        extz xwa
        bit NOT_TILES, w
        jr z, @tiles
        bit COLOURS, w
        jr nz, @colours
        ld d, 2
        bit COLUMN, w
        jr z, @cell
        ld d, 2 * 32
@cell:  ldcf ATTRIBUTES, w              ; which are a cell's second byte
        adc wa, wa
        and w, $0F
        or w, MAPS >> 8
        bit FILL, e
        jr nz, @fill
        push hl
        ld l, d
        extz hl
@next:  ld d, (xbc+)
        ld (xwa), d
        add wa, hl
        djnz e, @next
        pop hl
        ret

@colours:
        sub wa, VRAM_COLOURS - PALETTE_RAM
        jr @run
@tiles: and w, $1F
        or w, TILE_RAM >> 8
@run:   ld d, 1
        bit FILL, e
        jr nz, @fill
        extz de
        jr _memcpy

@fill:  res FILL, e
        ld c, (xbc)
        jr _fill_spaced
