#include "app/ui/assets/asset_hooks.h"

#include "app/ui/assets/art_editor.h"
#include "app/ui/signals.h"

static gboolean focus_editor(void *documents)
{
    gtk_widget_grab_focus(documents);
    return G_SOURCE_REMOVE;
}

/* The click or the dialog that led here has yet to end, and would keep the focus in the table. */
static void open_source(CwDocuments *documents, const char *path)
{
    if (cw_documents_open(documents, path, 0))
        g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, focus_editor, g_object_ref(documents),
                        g_object_unref);
}

static void follow_document(CwAssetPanel *panel, CwDocuments *documents)
{
    CwDocument *document = cw_documents_current(documents);
    cw_asset_panel_follow(panel, document ? cw_document_path(document) : NULL);
}

static void take_build(CwCatalogue *catalogue, const BuildOutcome *outcome)
{
    cw_catalogue_take_build(catalogue, outcome->result);
}

CwAssetPanel *asset_hooks_new_panel(CwDocuments *documents, CwBuilder *builder, CwContext *context)
{
    g_autoptr(CwCatalogue) catalogue = g_object_new(CW_TYPE_CATALOGUE, NULL);
    CwAssetPanel *panel = cw_asset_panel_new(catalogue);
    cw_art_editor_provide_catalogue(GTK_WIDGET(documents), catalogue);
    signals_connect(builder, "finished", take_build, catalogue);
    signals_connect(panel, "chosen", open_source, documents);
    signals_connect(documents, "selected", follow_document, panel);
    signals_connect(context, "asset-requested", cw_asset_panel_open, panel);
    return panel;
}

bool asset_hooks_recognise(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    return name && asset_kind_for_file(name) != &raw_kind;
}
