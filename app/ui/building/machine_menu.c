#include "app/ui/building/machine_menu.h"

#include <glib/gi18n.h>

#include "app/ui/actions.h"
#include "app/ui/signals.h"

struct _CwMachineMenu {
    AdwBin parent_instance;
    GtkMenuButton *button;
    GMenu *target_items, *model_items;
    GActionMap *actions;
    const Target *target;
    const char *model; /* interned; NULL for what the ROM asks */
};

G_DEFINE_FINAL_TYPE(CwMachineMenu, cw_machine_menu, ADW_TYPE_BIN)

static void add_item(GMenu *menu, const char *title, const char *action, const char *value)
{
    g_autofree char *detailed_action = g_strconcat(action, "::", value, NULL);
    g_menu_append(menu, _(title), detailed_action);
}

/* ---- Targets ---- */

static void set_target(CwMachineMenu *self, const Target *target)
{
    if (target == self->target)
        return;
    self->target = target;
    self->model = NULL;
    g_menu_remove_all(self->model_items);
    gtk_menu_button_set_label(self->button, _(target->title));
    actions_set_state(self->actions, "target", g_variant_new_string(target->name));
}

/* Loose files have no project file to say what they are for. */
void cw_machine_menu_offer_targets(CwMachineMenu *self, const Project *project)
{
    const Target *chosen = target_find(project_targets(project)[0], NULL);
    g_menu_remove_all(self->target_items);
    for (const Target *const *target = targets; *target; target++) {
        if (!project_is_loose(project) &&
            !g_strv_contains(project_targets(project), (*target)->name))
            continue;
        add_item(self->target_items, (*target)->title, "win.target", (*target)->name);
        if (*target == self->target)
            chosen = *target;
    }
    set_target(self, chosen);
}

const Target *cw_machine_menu_target(CwMachineMenu *self)
{
    return self->target;
}

static void choose_target(CwMachineMenu *self, GVariant *name)
{
    const Target *target = target_find(g_variant_get_string(name, NULL), NULL);
    if (!target || !self->target)
        return;
    set_target(self, target);
    g_signal_emit_by_name(self, "target-chosen");
}

/* ---- Models ---- */

void cw_machine_menu_offer_models(CwMachineMenu *self, const Cartridge *cartridge)
{
    const MachineInfo *info = machine_info(session_machine(cartridge->session));
    g_menu_remove_all(self->model_items);
    for (uint32_t i = 0; i < cartridge->models->len; i++) {
        const CartridgeModel *model = &g_array_index(cartridge->models, CartridgeModel, i);
        add_item(self->model_items, model->title, "win.model", model->name);
    }
    gtk_menu_button_set_label(self->button, _(info->title));
    actions_set_state(self->actions, "model", g_variant_new_string(info->model));
}

const char *cw_machine_menu_model(CwMachineMenu *self)
{
    return self->model;
}

static void choose_model(CwMachineMenu *self, GVariant *name)
{
    self->model = g_intern_string(g_variant_get_string(name, NULL));
    g_signal_emit_by_name(self, "model-chosen");
}

/* ---- The widget ---- */

void cw_machine_menu_add_actions(CwMachineMenu *self, GActionMap *actions)
{
    static const Action entries[] = {
        {"target", G_CALLBACK(choose_target), "s", "''"},
        {"model", G_CALLBACK(choose_model), "s", "''"},
        {0},
    };
    self->actions = actions;
    actions_add(actions, entries, self);
}

void cw_machine_menu_reset(CwMachineMenu *self)
{
    self->target = NULL;
    self->model = NULL;
    g_menu_remove_all(self->target_items);
    g_menu_remove_all(self->model_items);
}

static void cw_machine_menu_class_init(CwMachineMenuClass *class)
{
    signals_add(class, "target-chosen", G_TYPE_NONE);
    signals_add(class, "model-chosen", G_TYPE_NONE);
}

static GMenu *add_section(GMenu *menu, const char *title)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(menu, title, G_MENU_MODEL(section));
    return section;
}

static void cw_machine_menu_init(CwMachineMenu *self)
{
    g_autoptr(GMenu) menu = g_menu_new();
    self->target_items = add_section(menu, _("Build For"));
    self->model_items = add_section(menu, _("Play On"));
    self->button = g_object_new(GTK_TYPE_MENU_BUTTON, "menu-model", menu, "tooltip-text",
                                _("Console and Model"), "focus-on-click", false, NULL);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->button));
}
