/* Gives freed memory back to the system, which the C library seldom does by itself. */
#pragma once

/* Call it before there are threads. */
void heap_configure(void);
/* After large work, or when something large is on its way out. Any thread may call it. */
void heap_trim_soon(void);
