/* What the workspace's own files share. */
#pragma once

#include "app/ui/assets/asset_panel.h"
#include "app/ui/debugger/debugging.h"
#include "app/ui/editing/search_panel.h"
#include "app/ui/files_panel.h"
#include "app/ui/layout/layout.h"
#include "app/ui/split.h"
#include "app/ui/workspace.h"
#include "app/ui/workspace_header.h"

struct _CwWorkspace {
    GtkBox parent_instance;
    CwWorkspaceHeader *header;
    PanelDock *dock;
    CwSplit *split;
    GtkProgressBar *progress;

    GActionMap *actions;
    CwDocuments *documents;
    CwGameView *game;
    CwFilesPanel *files_panel;
    CwAssetPanel *asset_panel;
    CwBuildPanel *build_panel;
    CwSearchPanel *search_panel;
    CwAssistant *assistant;
    CwLayout *layout;
    CwRunner *runner;
    CwDebugging *debugging;
    Subject *subject;
    Subject *next; /* until the first step of the change takes it */
    uint32_t step; /* of a change of subject */
    guint changing;
    bool has_layout;
    GtkWidget *last_used; /* the editors or the game */
    bool game_only;
};

/* NULL unless a project or a C file is open. */
Project *workspace_project(CwWorkspace *self);
void workspace_set_game_only(CwWorkspace *self, bool game_only);
void workspace_follow_document(CwWorkspace *self);
/* Goes on in a copy of the project, with the same editors and panels. */
void workspace_move_to_copy(CwWorkspace *self, const char *folder);
