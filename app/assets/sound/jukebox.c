#include "app/assets/sound/jukebox.h"

#include <glib/gi18n.h>

#include "app/builder/build_apart.h"
#include "app/project/paths.h"
#include "emulation/debug/session.h"
#include "emulation/debug/symbols.h"

enum {
    START_FRAMES = 30, /* time for the program to start, and for the chip's output to settle */
};

struct Jukebox {
    Session *session;
    void *idle; /* a snapshot */
};

static const Symbol *find(const Jukebox *jukebox, const char *name)
{
    return symbols_find(session_symbols(jukebox->session), name);
}

Machine *jukebox_machine(const Jukebox *jukebox)
{
    return session_machine(jukebox->session);
}

static Session *build_program(const Target *target, GError **error)
{
    g_autofree char *path = paths_shared("cartwright/library/preview/jukebox.c");
    g_autoptr(BuildResult) result =
        build_apart(&(BuildOrder){.path = path, .target = target}, NULL);
    if (result->rom_path)
        return session_open(result->rom_path, NULL, error);
    g_propagate_error(error, g_steal_pointer(&result->error));
    return NULL;
}

Jukebox *jukebox_new(const Target *target, GError **error)
{
    g_autoptr(Session) session = build_program(target, error);
    if (!session)
        return NULL;
    if (!session_symbols(session)) {
        notation_fail(error, _("the sound driver was built without its names"));
        return NULL;
    }
    Machine *machine = session_machine(session);
    machine_set_outputs(machine, OUTPUT_SOUND);
    for (int i = 0; i < START_FRAMES; i++)
        machine_run_frame(machine);
    Jukebox *jukebox = g_new(Jukebox, 1);
    *jukebox = (Jukebox){g_steal_pointer(&session), g_malloc(machine_snapshot_size(machine))};
    machine_snapshot(machine, jukebox->idle);
    return jukebox;
}

void jukebox_free(Jukebox *jukebox)
{
    session_unref(jukebox->session);
    g_free(jukebox->idle);
    g_free(jukebox);
}

bool jukebox_play(Jukebox *jukebox, SoundType type, const GByteArray *bytes, GError **error)
{
    Machine *machine = jukebox_machine(jukebox);
    const Symbol *room = type == SOUND_SAMPLE ? find(jukebox, "jukebox_sample") : NULL;
    if (!room)
        room = find(jukebox, "jukebox_song");
    machine_restore(machine, jukebox->idle);
    if (bytes->len > room->size)
        return notation_fail(error, _("it takes %u bytes, but must fit in %u"), bytes->len,
                             room->size);
    machine_patch(machine, room->place, bytes->data, bytes->len);
    machine_patch(machine, find(jukebox, "jukebox_size")->place,
                  (uint8_t[]){bytes->len & 0xFF, bytes->len >> 8}, 2);
    machine_poke(machine, find(jukebox, "jukebox_request")->place, type);
    return true;
}

void jukebox_set_muted(Jukebox *jukebox, uint32_t channels)
{
    const Symbol *muted = find(jukebox, "jukebox_muted");
    if (muted)
        machine_poke(jukebox_machine(jukebox), muted->place, channels);
    else
        machine_set_muted(jukebox_machine(jukebox), channels);
}

bool jukebox_advance(Jukebox *jukebox)
{
    Machine *machine = jukebox_machine(jukebox);
    machine_run_frame(machine);
    return machine_peek(machine, find(jukebox, "jukebox_busy")->address);
}
