#include "tests/support/equivalence.h"

#include <string.h>

#include "tests/support/machines.h"

typedef enum Way {
    WHOLE_FRAMES,
    SINGLE_STEPS,
    PROBED_PIECES,
    BLIND_PIECES,
    WAYS,
} Way;

static const char *const way_names[WAYS] = {"whole frames", "single steps", "probed pieces",
                                            "pieces with no output"};

static bool never_stop(void *listener G_GNUC_UNUSED, const ProbeEvent *event G_GNUC_UNUSED)
{
    return false;
}

static bool sometimes_stop(void *random, const ProbeEvent *event G_GNUC_UNUSED)
{
    return g_rand_int_range(random, 0, 64) == 0;
}

static Probe *make_full_probe(void)
{
    Probe *probe = g_new0(Probe, 1);
    probe->report = never_stop;
    probe->kinds = UINT32_MAX;
    memset(probe->watched, 0xFF, sizeof probe->watched);
    return probe;
}

static Probe *make_sparse_probe(GRand *random)
{
    Probe *probe = g_new0(Probe, 1);
    probe->report = sometimes_stop;
    probe->listener = random;
    probe->kinds = UINT32_MAX;
    for (uint32_t i = 0; i < PROBE_WATCHED_SIZE / 64; i++)
        probe->watched[g_rand_int_range(random, 0, PROBE_WATCHED_SIZE)] = 0xFF;
    return probe;
}

static uint8_t *take_snapshot(const Machine *machine)
{
    uint8_t *snapshot = g_malloc(machine_snapshot_size(machine));
    machine_snapshot(machine, snapshot);
    return snapshot;
}

/* Whatever the machine keeps outside its state is put out of date, by a run that is then undone. */
static void detour(Machine *machine)
{
    g_autofree uint8_t *snapshot = take_snapshot(machine);
    machine_run_frame(machine);
    machine_restore(machine, snapshot);
}

static void play_frame(Machine *machine, Way way, GRand *random)
{
    const uint64_t frame = machine_position(machine).frame;
    const int32_t longest_piece = (int32_t)machine_info(machine)->frame_clocks / 4;
    for (MachinePosition now; (now = machine_position(machine)).frame == frame;) {
        if (way == WHOLE_FRAMES)
            machine_run_frame(machine);
        else if (way == SINGLE_STEPS)
            machine_run_until(machine, now.clock + 1);
        else
            machine_run_until(machine, now.clock + g_rand_int_range(random, 1, longest_piece));
        if (way == BLIND_PIECES && g_rand_int_range(random, 0, 16) == 0)
            detour(machine);
    }
}

static bool same_bytes(const char *what, const void *expected, const void *actual, size_t size)
{
    if (size == 0 || memcmp(expected, actual, size) == 0)
        return true;
    size_t offset = 0;
    while (((const uint8_t *)expected)[offset] == ((const uint8_t *)actual)[offset])
        offset++;
    g_test_message("the %s differs at byte %zu: %02X became %02X", what, offset,
                   ((const uint8_t *)expected)[offset], ((const uint8_t *)actual)[offset]);
    return false;
}

static bool same_state(const Machine *expected, const Machine *actual)
{
    g_autofree uint8_t *first = take_snapshot(expected);
    g_autofree uint8_t *second = take_snapshot(actual);
    return same_bytes("state", first, second, machine_snapshot_size(expected));
}

static bool same_output(const Machine *expected, const Machine *actual)
{
    const MachineInfo *info = machine_info(expected);
    const MachineSound sound = machine_sound(expected);
    const MachineSound other = machine_sound(actual);
    return same_bytes("picture", machine_picture(expected), machine_picture(actual),
                      sizeof(uint32_t) * info->width * info->height) &&
           same_bytes("sample count", &sound.count, &other.count, sizeof sound.count) &&
           same_bytes("sound", sound.samples, other.samples, 2 * sizeof(int16_t) * sound.count);
}

/* Returns the first way that strays from the first, or WAYS. */
static Way compare_frame(Machine *const machines[WAYS], GRand *random)
{
    const uint16_t buttons = g_rand_int(random);
    for (Way way = WHOLE_FRAMES; way < WAYS; way++) {
        machine_set_buttons(machines[way], 0, buttons);
        play_frame(machines[way], way, random);
        if (!same_state(machines[WHOLE_FRAMES], machines[way]) ||
            (way != BLIND_PIECES && !same_output(machines[WHOLE_FRAMES], machines[way])))
            return way;
    }
    return WAYS;
}

void assert_runs_alike(GBytes *rom, const char *model, uint32_t frames, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree Probe *full = make_full_probe();
    g_autofree Probe *sparse = make_sparse_probe(random);
    Machine *machines[WAYS];
    for (Way way = WHOLE_FRAMES; way < WAYS; way++)
        machines[way] = machine_of_rom(rom, model);
    machine_set_probe(machines[SINGLE_STEPS], full);
    machine_set_outputs(machines[SINGLE_STEPS], OUTPUT_PICTURE | OUTPUT_SOUND | OUTPUT_TAPS);
    machine_set_probe(machines[PROBED_PIECES], sparse);
    machine_set_outputs(machines[BLIND_PIECES], 0);

    for (uint32_t frame = 0; frame < frames; frame++) {
        const Way strayed = compare_frame(machines, random);
        if (strayed != WAYS) {
            g_test_fail_printf("seed %u, frame %u: %s do not match %s", seed, frame,
                               way_names[strayed], way_names[WHOLE_FRAMES]);
            break;
        }
    }
    for (Way way = WHOLE_FRAMES; way < WAYS; way++)
        machine_free(machines[way]);
}
