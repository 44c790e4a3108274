/* The header bar's choice of the console to build for, and of the model to play on. */
#pragma once

#include <adwaita.h>

#include "app/project/project.h"
#include "app/toolchain/target.h"
#include "app/ui/building/cartridge.h"

/* Signals: "target-chosen" (), "model-chosen" (). */
#define CW_TYPE_MACHINE_MENU (cw_machine_menu_get_type())
G_DECLARE_FINAL_TYPE(CwMachineMenu, cw_machine_menu, CW, MACHINE_MENU, AdwBin)

void cw_machine_menu_add_actions(CwMachineMenu *self, GActionMap *actions);
/* Forgets both choices. */
void cw_machine_menu_reset(CwMachineMenu *self);
/* Keeps the chosen target if the project has it. */
void cw_machine_menu_offer_targets(CwMachineMenu *self, const Project *project);
const Target *cw_machine_menu_target(CwMachineMenu *self);
/* Shows the model that the cartridge is open on, among those that it runs on. */
void cw_machine_menu_offer_models(CwMachineMenu *self, const Cartridge *cartridge);
/* The one that the user has chosen, interned; or NULL. */
const char *cw_machine_menu_model(CwMachineMenu *self);
