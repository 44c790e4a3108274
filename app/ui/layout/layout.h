/* Which panels are docked where: presets, the Panels menu, and the arrangement that is remembered
 * from one run to the next. */
#pragma once

#include "panels/panel.h"

#define CW_TYPE_LAYOUT (cw_layout_get_type())
G_DECLARE_FINAL_TYPE(CwLayout, cw_layout, CW, LAYOUT, GObject)

/* Fills the edges of `dock`, and adds an action to show or hide each edge and each panel. */
CwLayout *cw_layout_new(PanelDock *dock, GActionMap *actions);
/* The panel needs an id and a title. The presets in `shown_in` put it on `edge`. */
void cw_layout_add(CwLayout *self, PanelWidget *panel, PanelArea edge, PanelPreset shown_in);
/* A panel that is not available is left out of every arrangement. Takes effect at the next load. */
void cw_layout_set_available(CwLayout *self, PanelWidget *panel, bool available);
/* Live panels of the other scope leave the window, and come back to their places with theirs. A
 * preset that the user has left as it was is fitted to the console's picture. */
void cw_layout_set_console(CwLayout *self, PanelScope scope, int picture_width);
/* A check item for each panel. */
GMenuModel *cw_layout_menu(CwLayout *self);

/* `name` is "code", "graphics", "sound", "performance" or "debug". */
void cw_layout_apply_preset(CwLayout *self, const char *name);
/* Arranges the panels as stored in the setting `key`, or by `preset` if nothing is. */
void cw_layout_load(CwLayout *self, const char *key, const char *preset);
/* Stores the arrangement where it was loaded from. */
void cw_layout_save(CwLayout *self);
/* Docks the panel if need be, and brings it to the front. */
void cw_layout_show(CwLayout *self, const char *id);
/* Hides every edge, or brings back those that were shown. */
void cw_layout_set_folded(CwLayout *self, bool folded);
