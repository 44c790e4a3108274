/* A dense table that asks for the cells in sight each time it is drawn, so any number of rows is
 * cheap. It scrolls by itself, and has a cursor, keys, in-place editing and Ctrl+C. */
#pragma once

#include "panels/widgets/canvas.h"

#define CW_TYPE_TABLE (cw_table_get_type())
G_DECLARE_FINAL_TYPE(CwTable, cw_table, CW, TABLE, CwCanvas)

enum {
    TABLE_NO_ROW = -1,
    TABLE_MAX_TEXT = 320,
};

typedef enum ColumnFlags {
    COLUMN_RIGHT = 1 << 0,    /* aligned as numbers are */
    COLUMN_EXPAND = 1 << 1,   /* shares the spare width */
    COLUMN_EDITABLE = 1 << 2, /* by double click or Enter */
    COLUMN_BUTTON = 1 << 3,   /* activated by a single click */
    COLUMN_CENTRED = 1 << 4,
    COLUMN_SHRINKS = 1 << 5, /* to spare scrolling; its swatches then go without their text */
} ColumnFlags;

typedef struct TableColumn {
    const char *title; /* marked for translation, or "" */
    uint8_t width;     /* in characters, at least; a longer title widens it */
    ColumnFlags flags;
} TableColumn;

/* Arrives zeroed. */
typedef struct TableCell {
    char text[TABLE_MAX_TEXT];
    Tone tone;
    uint8_t indent;
    bool heading;     /* in column 0: the text runs across the whole row */
    bool highlighted; /* as what has just changed */
    bool read_only;   /* in spite of its column */
    double bar;       /* from 0 to 1, drawn behind the text */
    Tone bar_tone;
    uint32_t swatch;        /* 0xFFRRGGBB to fill the cell with, or 0 */
    const uint32_t *pixels; /* a small picture of 0xAARRGGBB, before the text */
    uint8_t pixels_width, pixels_height;
} TableCell;

typedef struct TableSource {
    void (*cell)(void *data, uint32_t row, uint32_t column, TableCell *cell);
    /* These may be NULL. `edit` returns false to refuse the text, which stays to be corrected. */
    bool (*edit)(void *data, uint32_t row, uint32_t column, const char *text);
    void (*select)(void *data, uint32_t row); /* by the user, not by cw_table_select() */
    /* Double click or Enter, on a cell that is not editable. */
    void (*activate)(void *data, uint32_t row, uint32_t column);
    /* Plain text for the caller to free, or NULL. Without it, text that is cut short is shown. */
    char *(*tooltip)(void *data, uint32_t row, uint32_t column);
    /* A character typed at the cursor; returns whether it was taken. */
    bool (*type)(void *data, uint32_t row, uint32_t column, gunichar character);
} TableSource;

/* `name` is for screen readers. `source` must outlive the table. */
CwTable *cw_table_new(const char *name, const TableSource *source, void *data);
/* Copies them; they end with a column that has no title. */
void cw_table_set_columns(CwTable *self, const TableColumn *columns);
/* Makes a column at least this wide from now on. */
void cw_table_widen(CwTable *self, uint32_t column, uint32_t characters);
/* Call it whenever the model changed: rows that look different are drawn again. */
void cw_table_set_rows(CwTable *self, uint32_t count);
/* Shown while there are no rows. */
void cw_table_set_placeholder(CwTable *self, const char *text);
/* For logs: while scrolled to the end, it stays there as rows are added. */
void cw_table_set_follows_end(CwTable *self, bool follows);
/* Also scrolls to it, unless it was selected already. */
void cw_table_select(CwTable *self, int32_t row);
void cw_table_select_cell(CwTable *self, int32_t row, uint32_t column);
int32_t cw_table_selected(CwTable *self);
uint32_t cw_table_selected_column(CwTable *self);
/* Makes it as high as that many rows, and no higher. */
void cw_table_fix_height(CwTable *self, uint32_t rows);
/* Opens the editor on a cell, as a double click does. */
void cw_table_begin_edit(CwTable *self, uint32_t row, uint32_t column);
/* The titles and every row, separated by tabs. */
char *cw_table_to_text(CwTable *self);

void table_cell_printf(TableCell *cell, const char *format, ...) G_GNUC_PRINTF(2, 3);
