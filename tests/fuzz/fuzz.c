#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

#include "app/project/folder.h"
#include "app/project/paths.h"
#include "app/toolchain/build.h"
#include "emulation/debug/code.h"
#include "emulation/debug/views/view.h"

const FuzzTarget *const fuzz_targets[] = {machine_targets, snes_targets, ngpc_targets,
                                          symbol_targets,  file_targets, asset_targets,
                                          state_targets,   disk_targets, NULL};

enum {
    START_FRAMES = 20,
};

static Scratch *scratch;

static void remove_scratch(void)
{
    scratch_free(scratch);
}

Scratch *fuzz_scratch(void)
{
    if (!scratch) {
        g_setenv("TMPDIR", "/dev/shm", true); /* a disk would be most of each round */
        scratch = scratch_new();
        atexit(remove_scratch);
    }
    return scratch;
}

const char *fuzz_subject(const FuzzTarget *target)
{
    const char *rom = scratch_path(fuzz_scratch(), target->console);
    if (g_file_test(rom, G_FILE_TEST_EXISTS))
        return rom;
    g_autoptr(Project) project = project_open(FUZZ_SUBJECT, NULL);
    const BuildOptions options = {.target = target->console, .output = rom};
    g_autoptr(BuildResult) result = build_project(project, &options, NULL);
    g_assert_no_error(result->error);
    return rom;
}

/* A process keeps the one game that it was last asked for, since starting up is slow. */
Session *fuzz_open_in_play(const FuzzTarget *target)
{
    static const FuzzTarget *started_for;
    static Session *started;
    static void *snapshot;
    if (started_for != target) {
        g_clear_pointer(&started, session_unref);
        started = session_open(fuzz_subject(target), NULL, NULL);
        started_for = target;
        for (uint32_t frame = 0; frame < START_FRAMES; frame++)
            session_step(started, STEP_FRAME);
        snapshot = g_realloc(snapshot, machine_snapshot_size(session_machine(started)));
        machine_snapshot(session_machine(started), snapshot);
    }
    Session *session = session_new_run(started);
    machine_restore(session_machine(session), snapshot);
    return session;
}

const char *fuzz_write(const FuzzTarget *target, const uint8_t *input, size_t size)
{
    g_autofree char *name = g_build_filename(target->name, target->file, NULL);
    return scratch_write_bytes(fuzz_scratch(), name, size > 0 ? (const char *)input : "", size);
}

GBytes *fuzz_read(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GBytes *bytes = g_file_load_bytes(file, NULL, NULL, NULL);
    g_assert_nonnull(bytes);
    return bytes;
}

void fuzz_add_text(GPtrArray *seeds, const char *text)
{
    g_ptr_array_add(seeds, g_bytes_new(text, strlen(text)));
}

void fuzz_gather_samples(const FuzzTarget *target, GPtrArray *seeds)
{
    g_autofree char *samples = paths_shared("cartwright/samples");
    g_auto(GStrv) files = folder_list(samples, NULL);
    for (char **file = files; *file; file++) {
        g_autofree char *path = g_build_filename(samples, *file, NULL);
        if (g_str_has_suffix(path, strrchr(target->file, '.')))
            g_ptr_array_add(seeds, fuzz_read(path));
    }
}

void fuzz_play_and_inspect(Session *session, uint32_t frames, size_t choice)
{
    size_t count = 0;
    for (; views[count]; count++)
        view_hold(views[count], session);
    for (uint32_t frame = 0; frame < frames; frame++)
        session_step(session, STEP_FRAME);
    json_node_unref(view_to_json(views[choice % MAX(count, 1)], session));
    for (size_t i = 0; i < count; i++)
        view_release(views[i], session);
    const Machine *machine = session_machine(session);
    const uint32_t pc = machine_position(machine).pc;
    g_array_unref(
        code_list(session, (CodeSite){.place = machine_locate(machine, pc), .address = pc}));
}
