; Copies that memcpy() cannot do. ngpc_video.h and traits.h describe them.

        .export _fill_spaced, _copy_each_byte

        .code

_fill_spaced:
        ld b, e
        ld e, d
        extz de
@next:  ld (xwa), c
        add wa, de
        djnz b, @next
        ret

_copy_each_byte:
        cp de, 0
        ret z
        push xhl
        ld xhl, xbc
        ld bc, de
        ld xde, xwa
        ldir
        pop xhl
        ret
