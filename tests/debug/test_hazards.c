/* Every kind of hazard, committed by a real program and blamed on the right line. */
#include <string.h>

#include "emulation/debug/views/oam.h"
#include "emulation/debug/views/problems.h"
#include "tests/debug/debuggee.h"
#include "tests/debug/programs/faults.h"

enum {
    START_UP_FRAMES = 30
};

typedef struct Case {
    const char *model;
    int fault;
    HazardKind kind;
    const char *mark;  /* of the line to blame, if that is not the kind's name */
    const char *words; /* part of the cause or the fix, or NULL */
} Case;

#define ON_ALL(...) \
    {"cgb", __VA_ARGS__}, {"ntsc", __VA_ARGS__}, \
    { \
        "snes", __VA_ARGS__ \
    }

static const Case cases[] = {
    ON_ALL(VRAM_WHILE_DRAWING, HAZARD_VRAM_WHILE_DRAWING, NULL, NULL),
    ON_ALL(OAM_WHILE_DRAWING, HAZARD_OAM_WHILE_DRAWING, NULL, NULL),
    ON_ALL(PALETTE_WHILE_DRAWING, HAZARD_PALETTE_WHILE_DRAWING, NULL, NULL),
    ON_ALL(VBLANK_OVERRUN, HAZARD_VBLANK_OVERRUN, NULL, NULL),
    ON_ALL(STACK_OVERFLOW, HAZARD_STACK_OVERFLOW, NULL, "variables"),
    {"ntsc", DEEP_CALLS, HAZARD_STACK_OVERFLOW, "deep-calls", "wrapped"},
    ON_ALL(EXECUTING_DATA, HAZARD_EXECUTING_DATA, NULL, "not_code"),
    ON_ALL(NULL_CALL, HAZARD_EXECUTING_DATA, "null-call", "null"),
    ON_ALL(CODE_UNMAPPED, HAZARD_CODE_UNMAPPED, NULL, "switch_own_bank"),
    ON_ALL(CONST_WRITE, HAZARD_ROM_WRITE, "const-write", "constants"),
    ON_ALL(SPRITES_DROPPED, HAZARD_SPRITES_DROPPED, NULL, NULL),
    ON_ALL(CROWD_BEFORE_TURNS, HAZARD_SPRITES_DROPPED, "listed-crowd", NULL),
    ON_ALL(VRAM_QUEUE_OVERFLOW, HAZARD_VRAM_QUEUE_OVERFLOW, NULL, "vram_get_queue_free()"),
    ON_ALL(ENTITY_POOL_FULL, HAZARD_ENTITY_POOL_FULL, NULL, NULL),
    ON_ALL(ASSET_SHORTAGE, HAZARD_ASSET_SHORTAGE, NULL, "tiles left"),
    ON_ALL(ASSERTION_FAILED, HAZARD_ASSERTION_FAILED, NULL, "42"),
    {"dmg", LCD_OFF, HAZARD_LCD_OFF_OUTSIDE_VBLANK, NULL, NULL},

    {"dmg", ILLEGAL_OPCODE, HAZARD_ILLEGAL_OPCODE, NULL, "$D3"},
    {"cgb", UNINITIALISED_READ, HAZARD_UNINITIALISED_READ, NULL, "$D800"},
    {"ntsc", ILLEGAL_OPCODE, HAZARD_ILLEGAL_OPCODE, NULL, "$02"},
    {"ntsc", DMC_PAST_THE_END, HAZARD_DMC_MISALIGNED, "past the end", "$FFC0"},
    {"ntsc", DMC_MISALIGNED, HAZARD_DMC_MISALIGNED, NULL, "sample"},

    {"ngpc", WATCHDOG_STARVED, HAZARD_WATCHDOG_STARVED, NULL, "100 ms"},
    {"ngpc", DMA_IN_VBLANK, HAZARD_DMA_IN_VBLANK, NULL, "channel 0"},
    {"ngpc", INPUT_READ_TWICE, HAZARD_INPUT_READ_TWICE, NULL, NULL},
    {"ngpc", VRAM_WHILE_DRAWING, HAZARD_VRAM_WHILE_DRAWING, NULL, "line 50"},
    {"ngpc", OAM_WHILE_DRAWING, HAZARD_OAM_WHILE_DRAWING, NULL, NULL},
    {"ngpc", EXECUTING_DATA, HAZARD_EXECUTING_DATA, NULL, "not_code"},
    {"ngpc", CONST_WRITE, HAZARD_ROM_WRITE, "const-write", "constants"},
    {"ngpc", UNINITIALISED_READ, HAZARD_UNINITIALISED_READ, NULL, "$6000"},
};

static void assert_none(const Hazards *hazards)
{
    g_autofree char *first =
        hazards_count(hazards) ? hazard_describe(hazards_get(hazards, 0)) : NULL;
    g_assert_cmpstr(first, ==, NULL);
}

static Hazards *start(Session *session, int fault)
{
    Hazards *hazards = session_hold(session, &hazards_observer);
    debuggee_run(session, START_UP_FRAMES);
    assert_none(hazards);
    debuggee_set(session, "fault", fault);
    return hazards;
}

static void test_case(const void *data)
{
    const Case *test = data;
    const char *program = g_str_equal(test->model, "ngpc") ? "ngpc/rules" : "faults";
    g_autofree char *file = g_strconcat(program, ".c", NULL);
    g_autoptr(Session) session = debuggee_open(program, test->model);
    Hazards *hazards = start(session, test->fault);
    hazards_set_stops(hazards, UINT32_MAX);
    for (uint32_t frames = 0; session_step(session, STEP_FRAME) != STOP_PROBE; frames++)
        g_assert_cmpuint(frames, <, 10);

    const Hazard *hazard = hazards_get(hazards, 0);
    g_autofree char *description = hazard_describe(hazard);
    g_test_message("%s", description);
    g_assert_cmpstr(hazard_kind_name(hazard->kind), ==, hazard_kind_name(test->kind));
    debuggee_assert_line(hazard->where.line, file,
                         test->mark ? test->mark : hazard_kind_name(test->kind));
    g_assert_true(!test->words || strstr(description, test->words) ||
                  strstr(hazard_fix(hazard), test->words));

    /* The crash that may follow must leave the observers standing. */
    hazards_set_stops(hazards, 0);
    debuggee_run(session, 20);
    g_assert_cmpuint(hazards_count(hazards), <=, HAZARD_KINDS * HAZARD_MAX_PLACES);
}

static void test_every_kind_has_a_case(void)
{
    for (HazardKind kind = 0; kind < HAZARD_KINDS; kind++) {
        HazardKind parsed = HAZARD_KINDS;
        g_assert_true(hazard_kind_parse(hazard_kind_name(kind), &parsed));
        g_assert_cmpint(parsed, ==, kind);
        size_t i = 0;
        while (i < G_N_ELEMENTS(cases) && cases[i].kind != kind)
            i++;
        g_assert_cmpuint(i, <, G_N_ELEMENTS(cases));
    }
}

static void test_repeats_are_counted(const void *model)
{
    g_autoptr(Session) session = debuggee_open("faults", model);
    Hazards *hazards = start(session, ENTITY_POOL_FULL);
    debuggee_run(session, 10);
    debuggee_assert_json(session, &hazards_view, "$.hazards[*].count", "[3]");
    /* This takes the library's own one-byte count past its end. */
    for (uint32_t i = 0; i < 20; i++) {
        debuggee_set(session, "fault", ENTITY_POOL_FULL);
        debuggee_run(session, 5);
    }
    debuggee_assert_json(session, &hazards_view, "$.hazards[*].count", "[383]");
    debuggee_assert_json(session, &hazards_view, "$.hazards[*].kind", "[\"entity-pool-full\"]");
    debuggee_assert_json(session, &hazards_view, "$.hazards[*].function", "[\"commit\"]");
    hazards_clear(hazards);
    assert_none(hazards);
}

static void test_rotated_sprites_are_not_lost(const void *model)
{
    g_autoptr(Session) session = debuggee_open("faults", model);
    const Hazards *hazards = start(session, CROWD_IN_TURNS);
    debuggee_run(session, 10);
    debuggee_assert_json(session, &oam_view, "$.dropped", "[4]");
    assert_none(hazards);
}

static void test_write_without_mapper(const void *model)
{
    g_autoptr(Session) session = debuggee_open("timed", model);
    const Hazards *hazards = session_hold(session, &hazards_observer);
    debuggee_run(session, START_UP_FRAMES);
    debuggee_set(session, "stray", debuggee_get(session, "(u16)main & 0xFF00"));
    debuggee_run(session, 2);
    debuggee_assert_json(session, &hazards_view, "$.hazards[*].kind", "[\"rom-write\"]");
    debuggee_assert_line(hazards_get(hazards, 0)->where.line, "timed.c", "stray");
}

static void test_sound_programs_raise_none(const void *model)
{
    for (const char *const *name = (const char *[]){"calls", "values", "timed", NULL}; *name;
         name++) {
        g_autoptr(Session) session = debuggee_open(*name, model);
        const Hazards *hazards = session_hold(session, &hazards_observer);
        debuggee_run(session, 40);
        session_reset(session);
        debuggee_run(session, 40);
        assert_none(hazards);

        g_autoptr(Session) late = debuggee_open(*name, model);
        debuggee_run(late, 20);
        hazards = session_hold(late, &hazards_observer);
        debuggee_run(late, 20);
        assert_none(hazards);
        session_release(late, &hazards_observer);
        g_assert_null(session_observer(late, &call_stack_observer));
    }
}

/* The library's start-up code clears all of this console's RAM, so the ROM is a bare one. */
static void test_unwritten_on_the_nes(void)
{
    /* sta $0300; lda $0300; lda $0B00, a mirror of it; lda $0301; jmp to itself */
    static const uint8_t code[] = {0x8D, 0, 3, 0xAD, 0, 3, 0xAD, 0, 11, 0xAD, 1, 3, 0x4C, 12, 0xC0};
    uint8_t image[16 + 0x4000] = {'N', 'E', 'S', 0x1A, 1, [16 + 0x3FFD] = 0xC0};
    memcpy(image + 16, code, sizeof code);
    g_autoptr(GBytes) rom = g_bytes_new(image, sizeof image);
    g_autoptr(Session) session = session_new(machine_new(rom, NULL, NULL), NULL);
    const Hazards *hazards = session_hold(session, &hazards_observer);
    debuggee_run(session, 2);
    g_assert_cmpuint(hazards_count(hazards), ==, 1);
    g_assert_cmpint(hazards_get(hazards, 0)->kind, ==, HAZARD_UNINITIALISED_READ);
    g_assert_cmphex(hazards_get(hazards, 0)->where.pc, ==, 0xC009);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
        g_autofree char *path = g_strdup_printf("/hazards/%s/%s/%d", hazard_kind_name(test->kind),
                                                test->model, test->fault);
        g_test_add_data_func(path, test, test_case);
    }
    g_test_add_func("/hazards/every-kind-has-a-case", test_every_kind_has_a_case);
    debuggee_add_test("/hazards/repeats-are-counted", test_repeats_are_counted);
    debuggee_add_test("/hazards/rotated-sprites-are-not-lost", test_rotated_sprites_are_not_lost);
    debuggee_add_test("/hazards/write-without-mapper", test_write_without_mapper);
    debuggee_add_test("/hazards/sound-programs-raise-none", test_sound_programs_raise_none);
    g_test_add_func("/hazards/uninitialised-read/ntsc", test_unwritten_on_the_nes);
    return g_test_run();
}
