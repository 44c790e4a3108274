#include "app/ui/timeline/states.h"

#include <glib/gi18n.h>

#include "app/project/folder.h"
#include "app/ui/dialogs.h"
#include "app/ui/signals.h"
#include "emulation/debug/history/playback.h"
#include "emulation/debug/history/state_file.h"

#define SUFFIX "state"

static Session *session_of(CwTimeMachine *time_machine)
{
    return cw_player_session(cw_time_machine_player(time_machine));
}

static void save(CwTimeMachine *time_machine, GtkWidget *widget, const char *path)
{
    g_autoptr(Movie) movie = cw_time_machine_movie(time_machine);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    if (folder_make(folder, &error) && state_file_save(movie, path, &error))
        dialogs_toast(widget, _("State saved"));
    else
        dialogs_error(widget, _("Could Not Save the State"), error->message);
}

/* A state that began with other battery RAM needs a run of its own. */
static void switch_on_again(CwTimeMachine *time_machine)
{
    const Session *old = session_of(time_machine);
    g_autoptr(Session) session = session_new_run(old);
    cw_context_set_session(cw_time_machine_context(time_machine), session);
    cw_player_insert(cw_time_machine_player(time_machine), session, NULL);
}

static void replay(CwTimeMachine *time_machine, Movie *movie)
{
    if (!playback_can_reuse(session_of(time_machine), movie))
        switch_on_again(time_machine);
    cw_time_machine_replay(time_machine, movie, REPLAY_FOR_STATE);
}

static void on_replay_wanted(CwTimeMachine *time_machine, const char *response G_GNUC_UNUSED,
                             GObject *dialog)
{
    if (session_of(time_machine))
        replay(time_machine, g_object_steal_data(dialog, "movie"));
}

/* Nothing tells another build of this game from another game, and a replay ends the present run. */
static void offer_replay(CwTimeMachine *time_machine, GtkWidget *widget, Movie *movie)
{
    AdwMessageDialog *dialog =
        dialogs_question(widget, _("Use the State in This Build?"),
                         _("It was saved from another ROM, or another build of this one. Its "
                           "input can be played again here, without any edits made in panels."));
    adw_message_dialog_add_response(dialog, "replay", _("_Replay"));
    g_object_set_data_full(G_OBJECT(dialog), "movie", movie, (GDestroyNotify)movie_free);
    signals_connect(dialog, "response::replay", on_replay_wanted, time_machine);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void load(CwTimeMachine *time_machine, GtkWidget *widget, const char *path)
{
    const Machine *machine = session_machine(session_of(time_machine));
    g_autoptr(GError) error = NULL;
    Movie *movie = state_file_load(path, machine, &error);
    if (!movie)
        dialogs_error(widget, _("Could Not Load the State"), error->message);
    else if (movie_is_of_rom(movie, machine))
        replay(time_machine, movie);
    else
        offer_replay(time_machine, widget, movie);
}

/* ---- The quick state ---- */

static char *quick_path(CwTimeMachine *time_machine)
{
    const Machine *machine = session_machine(session_of(time_machine));
    g_autofree char *digest = movie_digest_rom(machine);
    return g_strdup_printf("%s/cartwright/states/%.16s-%s." SUFFIX, g_get_user_data_dir(), digest,
                           machine_info(machine)->model);
}

void states_quick_save(CwTimeMachine *time_machine, GtkWidget *widget)
{
    g_autofree char *path = quick_path(time_machine);
    save(time_machine, widget, path);
}

void states_quick_load(CwTimeMachine *time_machine, GtkWidget *widget)
{
    g_autofree char *path = quick_path(time_machine);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        load(time_machine, widget, path);
    else
        dialogs_toast(widget, _("No state has been saved from this ROM"));
}

/* ---- Files of the user's choice ---- */

/* The game may have ended while the chooser was open. */
static void on_chosen(void *widget, const char *path, GtkFileChooser *chooser)
{
    CwTimeMachine *time_machine = g_object_get_data(G_OBJECT(chooser), "time-machine");
    const bool saves = gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;
    if (session_of(time_machine))
        (saves ? save : load)(time_machine, widget, path);
}

static void choose(CwTimeMachine *time_machine, GtkWidget *widget, GtkFileChooser *chooser)
{
    cw_context_request_pause(cw_time_machine_context(time_machine));
    g_autoptr(GtkFileFilter) states =
        g_object_new(GTK_TYPE_FILE_FILTER, "name", _("Save states"), NULL);
    gtk_file_filter_add_suffix(states, SUFFIX);
    gtk_file_chooser_add_filter(chooser, states);
    g_object_set_data(G_OBJECT(chooser), "time-machine", time_machine);
    dialogs_choose(chooser, NULL, on_chosen, widget);
}

void states_ask_to_save(CwTimeMachine *time_machine, GtkWidget *widget)
{
    GtkFileChooser *chooser =
        dialogs_new_chooser(widget, GTK_FILE_CHOOSER_ACTION_SAVE, _("Save State"), _("_Save"));
    gtk_file_chooser_set_current_name(chooser, "game." SUFFIX);
    choose(time_machine, widget, chooser);
}

void states_ask_to_open(CwTimeMachine *time_machine, GtkWidget *widget)
{
    choose(time_machine, widget,
           dialogs_new_chooser(widget, GTK_FILE_CHOOSER_ACTION_OPEN, _("Open State"), _("_Open")));
}
