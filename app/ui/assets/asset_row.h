/* One line of the asset table. It can be dragged, as its id, and others dropped on it take its
 * place by the action "assets.move". */
#pragma once

#include <gtk/gtk.h>

#include "app/ui/assets/catalogue.h"

#define CW_TYPE_ASSET_ROW (cw_asset_row_get_type())
G_DECLARE_FINAL_TYPE(CwAssetRow, cw_asset_row, CW, ASSET_ROW, GtkListBoxRow)

/* A new row is empty until it is filled, and meanwhile only has its name and takes drops. */
void cw_asset_row_fill(CwAssetRow *self);
void cw_asset_row_show(CwAssetRow *self, CwCatalogue *catalogue, const Asset *asset);

/* Dropping a row on the widget activates `action`, given "(ii)": the asset's id, and `place`. */
void asset_row_accept_drops(GtkWidget *widget, const char *action, int place);
