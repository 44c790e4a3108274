#include "app/ui/play/game_status.h"

#include <glib/gi18n.h>

#include "app/ui/commands.h"
#include "app/ui/play/bindings.h"
#include "app/ui/settings.h"
#include "app/ui/signals.h"
#include "panels/widgets/widget.h"

struct _CwGameStatus {
    GtkBox parent_instance;
    GtkLabel *text, *speed;
    GtkButton *mute;

    CwContext *context;
    GtkWidget *screen;
    bool showed_paused;
    int64_t measured_at; /* 0 to start a new measurement */
    uint64_t measured_frame;
};

G_DEFINE_FINAL_TYPE(CwGameStatus, cw_game_status, GTK_TYPE_BOX)

static MachinePosition position_of(Session *session)
{
    g_autoptr(GRecMutexLocker) lock = session_lock(session);
    return machine_position(session_machine(session));
}

static char *describe_position(Session *session)
{
    const MachinePosition now = position_of(session);
    return g_strdup_printf(_("Frame %lu · line %u · dot %u · PC $%04X"), (unsigned long)now.frame,
                           now.line, now.dot, now.pc);
}

static char *describe_keys(Session *session)
{
    const uint16_t directions = BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_RIGHT;
    const uint16_t listed = machine_info(session_machine(session))->buttons & ~directions;
    GString *text = g_string_new(
        machine_info(session_machine(session))->has_keyboard ? _("Type to the game") : "");
    for (const ButtonName *button = button_names; button->id; button++) {
        if (!(button->button & listed))
            continue;
        g_autofree char *key =
            bindings_label(INPUT_KEYBOARD, bindings_code(INPUT_KEYBOARD, 0, button));
        g_string_append(text, text->len > 0 ? "   " : "");
        /* Translators: a console's button, then the key that presses it. */
        g_string_append_printf(text, _("%s: %s"), g_dpgettext2(NULL, "button", button->title), key);
    }
    return g_string_free(text, false);
}

static void show_text(CwGameStatus *self)
{
    Session *session = cw_context_session(self->context);
    if (!session)
        return;
    g_autofree char *text = cw_context_paused(self->context) ? describe_position(session)
                            : gtk_widget_has_focus(self->screen)
                                ? describe_keys(session)
                                : g_strdup(_("Click the screen or press F2 to play"));
    gtk_label_set_text(self->text, text);
    widget_set_tooltip(self->text, text);
}

static void measure_speed(CwGameStatus *self, Session *session)
{
    const int64_t now = g_get_monotonic_time();
    if (self->measured_at && now - self->measured_at < G_USEC_PER_SEC)
        return;
    const uint64_t frame = position_of(session).frame;
    const double rate =
        (double)(frame - self->measured_frame) * G_USEC_PER_SEC / (double)(now - self->measured_at);
    g_autofree char *text = g_strdup_printf(_("%.0f fps"), rate);
    gtk_label_set_text(self->speed, self->measured_at ? text : "");
    self->measured_at = now;
    self->measured_frame = frame;
}

static void on_advanced(CwGameStatus *self)
{
    Session *session = cw_context_session(self->context);
    const bool paused = cw_context_paused(self->context);
    if (paused || self->showed_paused)
        show_text(self);
    self->showed_paused = paused;
    if (paused) {
        gtk_label_set_text(self->speed, _("Paused"));
        self->measured_at = 0;
    } else if (session) {
        measure_speed(self, session);
    }
}

static void on_session_changed(CwGameStatus *self)
{
    self->measured_at = 0;
    show_text(self);
}

static void show_mute(CwGameStatus *self)
{
    gtk_button_set_icon_name(self->mute, g_settings_get_boolean(settings_get(), "mute")
                                             ? "audio-volume-muted-symbolic"
                                             : "audio-volume-high-symbolic");
}

GtkWidget *cw_game_status_new(CwContext *context, GtkWidget *screen)
{
    CwGameStatus *self = g_object_new(CW_TYPE_GAME_STATUS, NULL);
    self->context = context;
    self->screen = screen;
    signals_connect(context, "advanced", on_advanced, self);
    signals_connect(context, "session-changed", on_session_changed, self);
    signals_connect(screen, "notify::has-focus", show_text, self);
    settings_follow("keyboard-1", G_CALLBACK(show_text), self);
    settings_follow("mute", G_CALLBACK(show_mute), self);
    return GTK_WIDGET(self);
}

static void cw_game_status_class_init(CwGameStatusClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_css_name(widget_class, "gamestatus");
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/game_status.ui");
    gtk_widget_class_bind_template_child(widget_class, CwGameStatus, text);
    gtk_widget_class_bind_template_child(widget_class, CwGameStatus, speed);
    gtk_widget_class_bind_template_child(widget_class, CwGameStatus, mute);
}

static void cw_game_status_init(CwGameStatus *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    commands_describe_buttons(GTK_WIDGET(self));
}
