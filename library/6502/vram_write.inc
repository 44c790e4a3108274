; What vram_put is to write. It keeps these, and cc65's other temporaries.

        .importzp sp, sreg, regsave, ptr1, ptr2, ptr3, ptr4, tmp1, tmp2, tmp3, tmp4

write_source  = ptr1                    ; for a fill, the value
write_address = ptr2
write_length  = tmp1                    ; with bit 7 set for a fill

; A run of cells, for put_run
column  = ptr3
row     = ptr3 + 1
count   = tmp2
is_fill = tmp3                          ; $80 or 0

; Takes the row and column from C's stack, at offset Y.
.macro take_position
        lda (sp),y
        sta row
        iny
        lda (sp),y
        sta column
.endmacro
