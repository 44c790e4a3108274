/* The open project's asset table as the window sees it. It follows the files, converts the assets
 * on another thread, and saves each edit at once as a step that can be undone. */
#pragma once

#include "app/assets/conversion.h"
#include "app/ui/assets/bank_plan.h"
#include "app/ui/assets/grid.h"
#include "app/ui/assets/undo.h"

typedef struct AssetReport {
    Conversion *conversion;
    Grid thumbnail; /* with no cells if the asset has no picture */
} AssetReport;

/* Signals: "changed" (); "refused" (const char *cause), when an edit or its undoing fails. */
#define CW_TYPE_CATALOGUE (cw_catalogue_get_type())
G_DECLARE_FINAL_TYPE(CwCatalogue, cw_catalogue, CW, CATALOGUE, GObject)

/* `project` may be NULL. The catalogue opens its own copy. */
void cw_catalogue_set_project(CwCatalogue *self, const Project *project);
/* Learns where the linker put things. */
void cw_catalogue_take_build(CwCatalogue *self, const BuildResult *result);

/* NULL if there is none. */
const Project *cw_catalogue_project(CwCatalogue *self);
const Target *cw_catalogue_target(CwCatalogue *self);
ProjectColour cw_catalogue_models(CwCatalogue *self);
/* Of Assets. It is replaced at every change. */
GPtrArray *cw_catalogue_table(CwCatalogue *self);
/* The first asset with that source file, or NULL. */
const Asset *cw_catalogue_asset_of_file(CwCatalogue *self, const char *path);
/* NULL until the asset has first been converted. */
const AssetReport *cw_catalogue_report(CwCatalogue *self, const Asset *asset);
const BankPlan *cw_catalogue_banks(CwCatalogue *self);

/* Returns the project as it is on disk, to be changed by the calls of table.h; or NULL. */
Project *cw_catalogue_begin(CwCatalogue *self, GError **error);
/* Saves those changes and returns true; or, given the error of any step, drops them all. */
bool cw_catalogue_finish(CwCatalogue *self, const GError *error);
CwUndo *cw_catalogue_undo(CwCatalogue *self);
