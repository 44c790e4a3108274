#include "app/ui/building/cartridge.h"

static void list_models(GArray *models, const Machine *machine)
{
    for (const char *const *name = machine_models(machine); *name; name++) {
        g_autoptr(Machine) other = machine_new(machine_rom(machine), *name, NULL);
        if (!other)
            continue;
        const CartridgeModel model = {g_intern_string(*name),
                                      g_intern_string(machine_info(other)->title)};
        g_array_append_val(models, model);
    }
}

Cartridge *cartridge_open(const char *rom_path, const char *model)
{
    Cartridge *cartridge = g_new0(Cartridge, 1);
    cartridge->models = g_array_new(false, false, sizeof(CartridgeModel));
    cartridge->session = model ? session_open(rom_path, model, NULL) : NULL;
    if (!cartridge->session)
        cartridge->session = session_open(rom_path, NULL, &cartridge->error);
    if (cartridge->session)
        list_models(cartridge->models, session_machine(cartridge->session));
    return cartridge;
}

void cartridge_free(Cartridge *cartridge)
{
    g_clear_pointer(&cartridge->session, session_unref);
    g_clear_error(&cartridge->error);
    g_array_unref(cartridge->models);
    g_free(cartridge);
}
