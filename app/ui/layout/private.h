/* What the layout's own files share. */
#pragma once

#include "app/ui/layout/layout.h"

enum {
    EDGES = PANEL_AREA_CENTER,
    USUAL_SIZE = 170,    /* of an edge that presets say nothing about */
    USUAL_PICTURE = 256, /* presets leave room for a game of this width, or else a wider one's */
};

typedef struct Edge {
    const char *name, *size_property;
    GtkOrientation orientation;
} Edge;

extern const Edge layout_edges[EDGES];

typedef struct Entry {
    PanelWidget *panel;
    const char *icon;
    PanelArea edge;
    PanelPreset presets;
    PanelScope scope;
    bool available;
    GSimpleAction *toggle; /* enabled while the panel is available and in scope */
    /* Where it would be docked if it were in scope. */
    bool is_set_aside;
    PanelArea aside_edge;
    uint32_t aside_frame;
} Entry;

struct _CwLayout {
    GObject parent_instance;
    PanelDock *dock;
    PanelPaned *paneds[EDGES];
    GActionMap *actions;
    GArray *entries; /* Entry */
    GMenu *menu;
    const char *key;
    const char *usual_preset; /* for when nothing is stored there */
    const char *preset;       /* the last that was applied, or NULL */
    GVariant *as_dealt;       /* the arrangement that it gave */
    int picture_width;
    PanelScope scope;
    bool is_arranging; /* and so the frames have no tabs */
    bool revealed_before_folding[EDGES];
};

Entry *layout_entry_at(const CwLayout *self, uint32_t index);
Entry *layout_find_entry(const CwLayout *self, const char *id);
PanelFrame *layout_frame_of(const Entry *entry);
bool layout_can_dock(const Entry *entry);
bool layout_is_in_scope(const CwLayout *self, const Entry *entry);
PanelFrame *layout_frame_at(const CwLayout *self, PanelArea edge, uint32_t index);
void layout_dock(const Entry *entry, PanelFrame *frame);
void layout_open_edge(const CwLayout *self, PanelArea edge, bool revealed, int size);
PanelFrame *layout_frame_kept_for(const CwLayout *self, const Entry *entry);

/* Around a whole new arrangement. The first takes every panel out. */
void layout_begin_arranging(CwLayout *self);
void layout_finish_arranging(CwLayout *self);

/* The arrangement as it is stored. The caller frees it. */
GVariant *layout_describe(const CwLayout *self);
/* Whether the arrangement is still just what a preset gave. */
bool layout_is_untouched(const CwLayout *self);
