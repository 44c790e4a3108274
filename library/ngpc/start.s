; From the BIOS to main().

        .export cw_start

SYNC_FLAG = $4000                       ; which the linker leaves to the game

        .code

cw_start:
        ld xsp, cw_stack_top
        ld (SYNC_FLAG), 0
        call cw_start_c
        call _system_start
        call _main
@rest:  call _system_wait_vblank        ; what main() has drawn stays on the screen
        jr @rest
