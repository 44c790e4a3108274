#include "app/ui/application.h"

#include <epoxy/gl.h>
#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>
#include <libpanel.h>

#include "app/ui/actions.h"
#include "app/ui/commands.h"
#include "app/ui/documents/languages.h"
#include "app/ui/heap.h"
#include "app/ui/preferences.h"
#include "app/ui/settings.h"
#include "app/ui/window.h"

enum {
    PREPARE_MILLISECONDS = 200, /* after the welcome page is drawn, and before it is clicked */
};

/* ---- Windows ---- */

static CwWindow *new_window(GtkApplication *application)
{
    CwWindow *window = cw_window_new(application);
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

/* What is opened from outside never displaces work in a window. */
static void on_open(GtkApplication *application, GFile **files, int count)
{
    for (int i = 0; i < count; i++) {
        CwWindow *window = CW_WINDOW(gtk_application_get_active_window(application));
        if (!window || !cw_window_is_vacant(window))
            window = new_window(application);
        cw_window_open_file(window, files[i]);
        gtk_window_present(GTK_WINDOW(window));
    }
}

/* Each window may first ask about unsaved work. */
static void quit(GtkApplication *application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
    for (const GList *window = windows; window; window = window->next)
        gtk_window_close(window->data);
}

static void show_preferences(GtkApplication *application)
{
    gtk_window_present(g_object_new(CW_TYPE_PREFERENCES, "transient-for",
                                    gtk_application_get_active_window(application), NULL));
}

static void show_about(GtkApplication *application)
{
    adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                          _("Cartwright"), "application-icon", APP_ID, "version", APP_VERSION,
                          "comments",
                          _("Write a game in C, press F5, and watch a real cartridge run, with "
                            "live views of the console."),
                          "license-type", GTK_LICENSE_MIT_X11, NULL);
}

/* ---- Starting ---- */

/* With no graphics card, OpenGL could only be in software, which the window does not use. GTK would
 * load it all the same, at a cost in time and memory. */
static void spare_software_gl(void)
{
    static const char *const cards[] = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg"};
    for (size_t i = 0; i < G_N_ELEMENTS(cards); i++) {
        if (g_file_test(cards[i], G_FILE_TEST_EXISTS))
            return;
    }
    if (!g_getenv("GSK_RENDERER"))
        g_setenv("GDK_DEBUG", "gl-disable", FALSE);
}

void application_prepare_process(void)
{
    spare_software_gl();
    heap_configure();
}

static bool has_hardware_gl(GdkDisplay *display)
{
    g_autoptr(GdkGLContext) context = gdk_display_create_gl_context(display, NULL);
    if (!context || !gdk_gl_context_realize(context, NULL))
        return false;
    gdk_gl_context_make_current(context);
    const bool software = g_regex_match_simple(
        "llvmpipe|softpipe|software", (const char *)glGetString(GL_RENDERER), G_REGEX_CASELESS, 0);
    gdk_gl_context_clear_current();
    return !software;
}

/* GTK would draw with OpenGL even in software, where cairo is many times faster. The choice is
 * put on the display, since the environment cannot safely change once there are threads. */
static void choose_renderer(GdkDisplay *display)
{
    if (!g_getenv("GSK_RENDERER") && !has_hardware_gl(display))
        g_object_set_data(G_OBJECT(display), "gsk-renderer", "cairo");
}

static void apply_colour_scheme(AdwStyleManager *manager)
{
    static const AdwColorScheme schemes[] = {ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                             ADW_COLOR_SCHEME_FORCE_DARK};
    const int choice = g_settings_get_enum(settings_get(), "colour-scheme");
    adw_style_manager_set_color_scheme(manager, schemes[choice]);
}

static gboolean prepare_editor(void *data G_GNUC_UNUSED)
{
    languages_prepare();
    return G_SOURCE_REMOVE;
}

static void on_startup(GtkApplication *application)
{
    static const Action actions[] = {
        {.name = "new-window", G_CALLBACK(new_window)},
        {.name = "preferences", G_CALLBACK(show_preferences)},
        {.name = "about", G_CALLBACK(show_about)},
        {.name = "quit", G_CALLBACK(quit)},
        {0},
    };
    choose_renderer(gdk_display_get_default());
    panel_init();
    gtk_source_init();
    gtk_window_set_default_icon_name(APP_ID);
    settings_follow("colour-scheme", G_CALLBACK(apply_colour_scheme),
                    adw_style_manager_get_default());
    actions_add(G_ACTION_MAP(application), actions, application);
    commands_set_shortcuts(application);
    g_timeout_add_full(G_PRIORITY_LOW, PREPARE_MILLISECONDS, prepare_editor, NULL, NULL);
}

static int on_local_options(GApplication *application G_GNUC_UNUSED, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("cartwright %s\n", APP_VERSION);
    return EXIT_SUCCESS;
}

GApplication *application_new(void)
{
    g_set_application_name(_("Cartwright"));
    GApplication *application =
        G_APPLICATION(adw_application_new(APP_ID, G_APPLICATION_HANDLES_OPEN));
    g_application_set_resource_base_path(application, RESOURCE_PATH);
    g_application_set_option_context_parameter_string(application, _("[PROJECT | FILE.c | ROM]"));
    g_application_add_main_option(application, "version", 0, 0, G_OPTION_ARG_NONE,
                                  _("Print the version"), NULL);
    g_signal_connect(application, "handle-local-options", G_CALLBACK(on_local_options), NULL);
    g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(new_window), NULL);
    g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
    return application;
}
