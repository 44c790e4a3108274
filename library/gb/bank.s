; ROM banks. MBC1, MBC3 and MBC5 all take the number at the same address, which the build supplies
; as cw_bank_register; in a ROM of 32 KB that is a spare byte instead.
;
; ___rom_bank is always written before the mapper. An interrupt that comes between the two puts back
; the bank that it finds there, which is the one about to be mapped anyway.

___rom_bank == 0xFF90
cw_aside_used == 0xFF91                 ; bytes of `aside` in use

ASIDE_ENTRY = 3
ASIDE_SIZE  = 32 * ASIDE_ENTRY

; Maps the bank in A.
        .macro select
        ldh (___rom_bank), a
        ld (cw_bank_register), a
        .endm

; Maps the bank in A, and pushes the one before. Uses H.
        .macro enter
        ld h, a
        ldh a, (___rom_bank)
        push af
        ld a, h
        select
        .endm

        .macro copy_byte
        ld a, (de)
        inc de
        ld (hl+), a
        .endm

        .area _DATA
_kq_bank_current::
        .ds 1

aside:  .ds ASIDE_SIZE

        .area _CODE
; u8 bank_get_current(void)
_bank_get_current::
        ld a, (_kq_bank_current)
        ret

; void bank_switch(u8 bank)
_bank_switch::
        ld (_kq_bank_current), a

; void __bankswitch(u8 bank), and void bank_leave(u8 previous)
___bankswitch::
_bank_leave::
cw_bank_select::
        select
        ret

; u8 bank_enter(u8 bank)
_bank_enter::
        ld hl, #___rom_bank
        ld e, (hl)
        ld (hl), a
        ld (cw_bank_register), a
        ld a, e
        ret

; u8 farptr_read8(BankPtr from)
_farptr_read8::
        ld l, e
        ld h, d
        ld a, (hl+)
        ld e, (hl)
        inc hl
        ld d, (hl)

; u8 far_data_read8(u8 bank, const void *address)
_far_data_read8::
        ld hl, #___rom_bank
        ld b, (hl)
        ld (hl), a
        ld (cw_bank_register), a
        ld a, (de)
        ld e, a
        ld a, b
        ld (hl), a
        ld (cw_bank_register), a
        ld a, e
        ret

; u16 farptr_read16(BankPtr from)
_farptr_read16::
        ld l, e
        ld h, d
        ld a, (hl+)
        ld e, (hl)
        inc hl
        ld d, (hl)

; u16 far_data_read16(u8 bank, const void *address)
_far_data_read16::
        ld hl, #___rom_bank
        ld b, (hl)
        ld (hl), a
        ld (cw_bank_register), a
        ld a, (de)
        ld c, a
        inc de
        ld a, (de)
        ld d, a
        ld a, b
        ld (hl), a
        ld (cw_bank_register), a
        ld b, d
        ret

; void farptr_read(BankPtr from, void *destination, u16 length)
_farptr_read::
        pop hl
        push bc
        push hl
        ld l, e
        ld h, d
        ld a, (hl+)
        ld e, (hl)
        inc hl
        ld d, (hl)

; void far_data_read(u8 bank, const void *address, void *destination, u16 length)
_far_data_read::
        enter
        ldhl sp, #7
        ld a, (hl-)
        ld b, a
        ld a, (hl-)
        ld c, a
        ld a, (hl-)
        ld l, (hl)
        ld h, a
        ld a, c
        and #7                          ; single bytes first, then blocks of eight
        jr z, 2$
        push bc
        ld c, a
1$:     copy_byte
        dec c
        jr nz, 1$
        pop bc
2$:     inc b
        ld a, c
        and #0xF8
        jr z, 4$
        rrca
        rrca
        rrca
        ld c, a
3$:     .rept 8
        copy_byte
        .endm
        dec c
        jr nz, 3$
4$:     ld c, #256 / 8
        dec b
        jr nz, 3$
        pop af
        select
        pop hl
        add sp, #4
        jp (hl)

; void __farcall_ptr(u8 bank, const void *function)
___farcall_ptr::
        enter
        ld l, e
        ld h, d
        call ___sdcc_call_hl

; Ends the stub of a banked function, which has pushed its caller's bank. Keeps the result.
cw_far_return::
        ld h, a
        pop af
        select
        ld a, h
        ret

; A function with arguments on the stack must find nothing between them and its return address. So
; its stub puts the caller's bank and address aside. These two keep A, BC and DE.

; Maps the bank in L.
cw_far_enter_aside::
        push af
        push de
        ldh a, (cw_aside_used)
        cp #ASIDE_SIZE
        jr nc, 1$
        ld e, a
        add #ASIDE_ENTRY
        ldh (cw_aside_used), a          ; taken before it is filled, in case of an interrupt
        ld a, e
        add #<aside
        ld e, a
        adc #>aside
        sub e
        ld d, a
        ldh a, (___rom_bank)
        ld (de), a
        inc de
        ld a, l
        select
        ldhl sp, #6
        ld a, (hl+)
        ld (de), a
        inc de
        ld a, (hl)
        ld (de), a
        pop de
        pop af
        pop hl
        add sp, #2
        jp (hl)
1$:     .db 0xD3                        ; nested too deeply: stop, rather than run on wrongly

cw_far_return_aside::
        push hl                         ; room for the return address
        push af
        push de
        ldh a, (cw_aside_used)
        add #<(aside - ASIDE_ENTRY)
        ld e, a
        adc #>(aside - ASIDE_ENTRY)
        sub e
        ld d, a
        ld a, (de)
        inc de
        select
        ldhl sp, #4
        ld a, (de)
        inc de
        ld (hl+), a
        ld a, (de)
        ld (hl), a
        ldh a, (cw_aside_used)
        sub #ASIDE_ENTRY
        ldh (cw_aside_used), a
        pop de
        pop af
        ret
