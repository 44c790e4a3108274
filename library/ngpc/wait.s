; The wait has a routine to itself, so that the profiler counts all of it as idle, however many
; interrupts break into it.

        .export _video_poll_wait_vblank

        .code

; void video_poll_wait_vblank(const volatile u8 *requests)
_video_poll_wait_vblank:
@poll:  cp (xwa), 0
        jr nz, @poll
        ret
