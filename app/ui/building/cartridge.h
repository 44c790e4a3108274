/* A ROM made ready to play. Reading a large game's symbols takes long, so this uses no GTK and may
 * be done on any thread. */
#pragma once

#include "emulation/debug/session.h"

typedef struct CartridgeModel {
    const char *name, *title; /* interned; the title is not yet translated */
} CartridgeModel;

typedef struct Cartridge {
    Session *session; /* NULL if there is an error */
    GError *error;
    GArray *models; /* each CartridgeModel that it runs on */
} Cartridge;

/* On `model` if it runs there; otherwise, or given NULL, on what the ROM asks for. */
Cartridge *cartridge_open(const char *rom_path, const char *model);
void cartridge_free(Cartridge *cartridge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cartridge, cartridge_free)
