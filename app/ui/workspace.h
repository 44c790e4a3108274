/* The page on which work is done: header bar, editors, game and panels. It only joins the parts. */
#pragma once

#include "app/ui/building/runner.h"
#include "app/ui/subject.h"

/* Signal: "subject-changed" (), once the subject is ready to be seen. */
#define CW_TYPE_WORKSPACE (cw_workspace_get_type())
G_DECLARE_FINAL_TYPE(CwWorkspace, cw_workspace, CW, WORKSPACE, GtkBox)

CwWorkspace *cw_workspace_new(GActionMap *actions);
/* Drops what was open without asking, takes `subject`, and runs it. It may be NULL. In a window
 * that is on the screen this takes several turns of the main loop. */
void cw_workspace_set_subject(CwWorkspace *self, Subject *subject);
/* What is open, or is being opened. */
const Subject *cw_workspace_subject(CwWorkspace *self);
CwDocuments *cw_workspace_documents(CwWorkspace *self);
/* Adds GFiles that were dropped on `under` to the asset table. False if they are not meant for it.
 */
bool cw_workspace_import(CwWorkspace *self, const GSList *files, GtkWidget *under);
