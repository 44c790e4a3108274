/* Times the cases of every programs/cycles_*.c in emulated cycles, and holds them to the figures in
 * docs/library/, where each has a row with its name in backquotes.
 *
 *   test-cycles --update         writes the measured figures into those rows
 *   test-cycles --print FILE.c   prints the figures of any such program */
#include "app/toolchain/target.h"
#include "tests/library/figures.h"
#include "tests/library/program.h"

/* As in programs/cycles.h. */
enum {
    CYCLES_STARTED = 1,
    CYCLES_STOPPED,
    CYCLES_FINISHED,
};

enum {
    PATIENCE_FRAMES = 3600
};

typedef struct Case {
    char *name;
    int64_t cycles;
} Case;

typedef struct Stopwatch {
    Probe probe;
    Program *program;
    uint32_t mark_address;
    GArray *cases;
    uint64_t started;
    uint64_t interrupted_at; /* 0 outside an interrupt */
    uint32_t interrupt_sp;
    bool finished;
} Stopwatch;

/* ---- Measuring ---- */

static void clear_case(void *element)
{
    g_free(((Case *)element)->name);
}

static void on_mark(Stopwatch *watch, const ProbeEvent *event)
{
    if (event->value == CYCLES_STARTED) {
        watch->started = event->clock;
    } else if (event->value == CYCLES_STOPPED) {
        uint32_t cycle = machine_position(program_machine(watch->program)).cycle_clocks;
        uint32_t name = program_pointer(watch->program, "cycles_name");
        Case timed = {program_text(watch->program, name),
                      (int64_t)((event->clock - watch->started) / cycle)};
        g_array_append_val(watch->cases, timed);
    } else if (event->value == CYCLES_FINISHED) {
        watch->finished = true;
    }
}

static bool report(void *listener, const ProbeEvent *event)
{
    Stopwatch *watch = listener;

    if (event->kind == PROBE_WRITE && event->address % PROBE_WATCHED_SIZE == watch->mark_address) {
        on_mark(watch, event);
    } else if (event->kind == PROBE_INTERRUPT && !watch->interrupted_at) {
        watch->interrupted_at = event->clock;
        watch->interrupt_sp = event->sp;
    } else if (event->kind == PROBE_RETURN && watch->interrupted_at &&
               event->sp > watch->interrupt_sp) {
        watch->started += event->clock - watch->interrupted_at;
        watch->interrupted_at = 0;
    }
    return false;
}

/* An array of Case. */
static GArray *measure(const char *file, const char *model)
{
    g_autoptr(Program) program = program_start(file, model, NULL);
    g_autofree Stopwatch *watch = g_new0(Stopwatch, 1);

    watch->program = program;
    watch->mark_address = program_address(program, "cycles_mark") % PROBE_WATCHED_SIZE;
    watch->cases = g_array_new(FALSE, FALSE, sizeof(Case));
    g_array_set_clear_func(watch->cases, clear_case);
    watch->probe.report = report;
    watch->probe.listener = watch;
    watch->probe.kinds = PROBE_BIT(PROBE_INTERRUPT) | PROBE_BIT(PROBE_RETURN);
    watch->probe.watched[watch->mark_address] = PROBE_BIT(PROBE_WRITE);

    machine_set_probe(program_machine(program), &watch->probe);
    for (int frame = 0; frame < PATIENCE_FRAMES && !watch->finished; frame++)
        machine_run_frame(program_machine(program));
    machine_set_probe(program_machine(program), NULL);
    g_assert_true(watch->finished);

    Case *cases = &g_array_index(watch->cases, Case, 0);
    for (guint i = 1; i < watch->cases->len; i++)
        cases[i].cycles -= cases[0].cycles;
    return g_array_remove_index(watch->cases, 0);
}

/* ---- The documented figures ---- */

static void check_program(const char *file, const FigureColumn *column)
{
    g_autoptr(GPtrArray) pages = figures_list_pages();
    g_autoptr(GArray) cases = measure(file, column->model);

    g_assert_cmpuint(cases->len, >, 0);
    for (guint i = 0; i < cases->len; i++) {
        const Case *timed = &g_array_index(cases, Case, i);
        g_autofree char *row = g_strdup_printf("`%s`", timed->name);
        guint page = 0;

        while (page < pages->len &&
               !figures_check(pages->pdata[page], row, column->title, timed->cycles))
            page++;
        if (page == pages->len)
            g_test_fail_printf("no page has a figure for %s on the %s", row, column->title);
    }
}

static void test_console(const void *column)
{
    g_autoptr(GPtrArray) files = figures_list_files("library/programs", "cycles_*.c");

    for (guint i = 0; i < files->len; i++)
        check_program(files->pdata[i], column);
}

/* Its calls are its own. */
static void test_appletini(void)
{
    static const FigureColumn column = {"Appletini", "tini"};

    check_program("appletini/cycles_graphics.c", &column);
    check_program("appletini/cycles_art", &column);
}

/* A program named such as cycles_x_nes.c is for that target alone. */
static void print_program(const char *file)
{
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    g_autofree char *name = g_strndup(path, strlen(path) - strlen(".c"));
    const char *suffix = strrchr(name, '_');
    const Target *only = suffix ? target_find(suffix + 1, NULL) : NULL;

    for (const FigureColumn *column = figure_columns; column->model; column++) {
        if (only && only != target_for_model(column->model))
            continue;
        g_autoptr(GArray) cases = measure(path, column->model);
        for (guint i = 0; i < cases->len; i++) {
            const Case *timed = &g_array_index(cases, Case, i);
            g_print("%s\t%s\t%" G_GINT64_FORMAT "\n", column->model, timed->name, timed->cycles);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    if (argc == 3 && g_str_equal(argv[1], "--print")) {
        print_program(argv[2]);
        return 0;
    }
    figures_updating = argc == 2 && g_str_equal(argv[1], "--update");

    for (const FigureColumn *column = figure_columns; column->model; column++) {
        g_autofree char *path = g_strconcat("/cycles/", column->model, NULL);
        g_test_add_data_func(path, column, test_console);
    }
    g_test_add_func("/cycles/tini", test_appletini);
    return g_test_run();
}
