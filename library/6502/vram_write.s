; Describing writes to video memory, for each console's vram_try and vram_put to carry out.

        .include "vram_write.inc"
        .export _vram_try_copy, _vram_try_fill, _vram_put_copy, _vram_put_fill, put_run
        .import vram_try, vram_put, incsp3, incsp4

        .code

; Describe a write from the arguments of the vram_try_ and vram_put_ calls, and drop them.
.macro describe_fill
        ora #$80
        sta write_length
        ldy #0
        lda (sp),y
        sta write_source
        describe_address
        jsr incsp3
.endmacro

.macro describe_copy
        sta write_length
        ldy #0
        lda (sp),y
        sta write_source
        iny
        lda (sp),y
        sta write_source + 1
        describe_address
        jsr incsp4
.endmacro

.macro describe_address
        iny
        lda (sp),y
        sta write_address
        iny
        lda (sp),y
        sta write_address + 1
.endmacro

; u8 vram_try_fill(u16 address, u8 value, u8 length)
.proc _vram_try_fill
        describe_fill
        jmp vram_try
.endproc

; u8 vram_try_copy(u16 address, const u8 *source, u8 length)
.proc _vram_try_copy
        describe_copy
        jmp vram_try
.endproc

; void vram_put_fill(u16 address, u8 value, u8 length)
.proc _vram_put_fill
        describe_fill
        jmp vram_put
.endproc

; void vram_put_copy(u16 address, const u8 *source, u8 length)
.proc _vram_put_copy
        describe_copy
        jmp vram_put
.endproc

; Writes as many of the cells left as A allows, and moves a source on. Sets Z if none is left.
.proc put_run
        cmp count
        bcc some
        lda count
        beq done
some:   ora is_fill
        sta write_length
        jsr vram_put
        lda write_length
        bmi moved
        clc
        adc write_source
        sta write_source
        bcc moved
        inc write_source + 1
moved:  lda write_length
        and #$7F
        eor #$FF
        sec
        adc count
        sta count
done:   rts
.endproc
