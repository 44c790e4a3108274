/* Runs outside tests of the SNES's sound module: gilyon's and blargg's, which give a verdict, and
 * PeterLemon's music, which must sound as it does in bsnes. */
#include <math.h>
#include <string.h>

#include "emulation/snes/apu/state.h"
#include "tests/support/collection.h"
#include "tests/support/peer.h"

enum {
    MOST_FRAMES = 15000,
    TEST_SIZE = 0x1000, /* in blargg's ROMs */
    WINDOWS_A_SECOND = 60,
};

typedef struct Verdict {
    const char *rom, *text;
    bool slow;
    uint32_t left_out; /* the place in the ROM of a test that the next one replaces, or 0 */
} Verdict;

static const Verdict verdicts[] = {
    {"gilyon/spctest.sfc", "Success", false, 0},
    {"blargg-spc-6/spc_timer.sfc", "PASSED", false, 0},
    {"blargg-spc-6/spc_mem_access_times.sfc", "PASSED", false, 0},
    {"jonasquinn-test-roms/blargg_2010-03-14/test_timer_stop2.smc", "Passed", false, 0},
    {"blargg-spc-6/spc_dsp6.sfc", "PASSED", true, 0},
    /* One of its tests wants the bytes of Nintendo's boot program. */
    {"blargg-spc-6/spc_smp.sfc", "PASSED", true, 0x12000},
};

static bool video_memory_says(const Machine *machine, const char *text)
{
    const MachineMemory video = machine_memory(machine, MEMORY_VIDEO);
    g_autofree char *letters = g_malloc0(video.size / 2 + 1);
    for (size_t i = 0; i < video.size / 2; i++)
        letters[i] = (char)MAX(video.bytes[2 * i], ' ');
    return strstr(letters, text);
}

static void test_verdict(const void *data)
{
    const Verdict *verdict = data;
    g_autofree char *folder = collection_find("snes-test-roms");
    if (!folder)
        return;
    g_autofree char *path = g_build_filename(folder, verdict->rom, NULL);
    g_autoptr(Machine) machine = machine_open(path, NULL, NULL);
    machine_set_outputs(machine, 0);
    if (verdict->left_out)
        machine_patch(machine, (Place){MEMORY_ROM, verdict->left_out},
                      machine_memory(machine, MEMORY_ROM).bytes + verdict->left_out + TEST_SIZE,
                      TEST_SIZE);
    for (uint32_t frame = 0; frame % 100 || !video_memory_says(machine, verdict->text); frame++) {
        g_assert_cmpuint(frame, <, MOST_FRAMES);
        machine_run_frame(machine);
    }
}

/* ---- Music ---- */

typedef struct Demo {
    const char *name;
    uint32_t frames;
} Demo;

/* PitchMod soon runs off the end of its program, into whatever RAM held. */
static const Demo demos[] = {
    {"Axel-F", 300},        {"FFVIIPrelude", 300}, {"ItaloTest", 300},   {"PitchMod", 98},
    {"PlayBRRSample", 300}, {"PlayNoise", 300},    {"SpeechSynth", 300}, {"Twinkle", 300},
};

/* The loudness of one side in each 1/60 s from the first sound. The boot programs take slightly
 * different times. */
static GArray *loudness(const GArray *sound, uint32_t rate, uint32_t side)
{
    const int16_t *samples = (const int16_t *)sound->data;
    const size_t window = rate / WINDOWS_A_SECOND;
    GArray *levels = g_array_new(false, false, sizeof(double));
    size_t at = 0;
    while (at < sound->len && abs(samples[at]) < 256)
        at++;
    for (at = at / 2 * 2 + side; at + 2 * window < sound->len; at += 2 * window) {
        double sum = 0;
        double squares = 0;
        for (size_t i = 0; i < window; i++) {
            sum += samples[at + 2 * i];
            squares += pow(samples[at + 2 * i], 2);
        }
        const double level = sqrt(MAX(squares / (double)window - pow(sum / (double)window, 2), 0));
        g_array_append_val(levels, level);
    }
    return levels;
}

static void test_demo(const void *data)
{
    const Demo *demo = data;
    g_autofree char *folder = collection_find("SNES/SPC700");
    if (!folder)
        return;
    g_autofree char *path = g_strdup_printf("%s/%s/%s.sfc", folder, demo->name, demo->name);
    g_autoptr(Machine) machine = machine_open(path, NULL, NULL);
    g_autoptr(Peer) peer = peer_open(peer_for_console("snes"), path, NULL, NULL);
    g_assert_nonnull(peer);
    g_autoptr(GArray) ours = g_array_new(false, false, sizeof(int16_t));
    g_autoptr(GArray) theirs = g_array_new(false, false, sizeof(int16_t));
    peer_record(peer, theirs);
    for (uint32_t frame = 0; frame < demo->frames; frame++) {
        machine_run_frame(machine);
        g_array_append_vals(ours, machine_sound(machine).samples, 2 * machine_sound(machine).count);
        peer_run_frame(peer, 0);
    }
    double total = 0;
    double difference = 0;
    for (uint32_t side = 0; side < 2; side++) {
        g_autoptr(GArray) a = loudness(ours, MACHINE_SAMPLE_RATE, side);
        g_autoptr(GArray) b = loudness(theirs, APU_SAMPLE_RATE, side);
        for (uint32_t i = 0; i < MIN(a->len, b->len); i++) {
            total += g_array_index(b, double, i);
            difference += fabs(g_array_index(a, double, i) - g_array_index(b, double, i));
        }
    }
    g_test_message("the loudness differs by %.1f%%", 100 * difference / total);
    g_assert_cmpfloat(difference, <, total / 20);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        g_autofree char *name = g_strconcat("/snes/apu/", verdicts[i].rom, NULL);
        if (!verdicts[i].slow || g_test_thorough())
            g_test_add_data_func(name, &verdicts[i], test_verdict);
    }
    for (size_t i = 0; g_test_thorough() && i < G_N_ELEMENTS(demos); i++) {
        g_autofree char *name = g_strconcat("/snes/apu/music/", demos[i].name, NULL);
        g_test_add_data_func(name, &demos[i], test_demo);
    }
    return g_test_run();
}
