#include "tests/library/program.h"

#include "app/toolchain/build.h"
#include "emulation/debug/value.h"
#include "tests/support/scratch.h"

enum {
    PATIENCE_FRAMES = 3600
};

struct Program {
    Scratch *scratch;
    Session *session;
    Machine *machine;
};

/* Other tests may be building the same file, so the ROM gets a place of its own. */
static void build(const char *file, BuildOptions options)
{
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "library", "programs", NULL);
    g_autofree char *path = g_canonicalize_filename(file, folder);
    g_autoptr(GError) error = NULL;
    g_autoptr(Project) project = project_open(path, &error);
    g_assert_no_error(error);

    options.include_folders = (const char *const[]){folder, NULL};
    g_autoptr(BuildResult) result = build_project(project, &options, NULL);
    for (guint i = 0; i < result->diagnostics->len; i++) {
        g_autofree char *line = diagnostic_format(result->diagnostics->pdata[i], folder);
        g_printerr("%s\n", line);
    }
    g_assert_no_error(result->error);
}

static Program *start(const char *file, const char *model, BuildOptions options)
{
    g_autoptr(GError) error = NULL;
    Program *program = g_new0(Program, 1);
    program->scratch = scratch_new();
    options.target = target_for_model(model)->name;
    options.output = scratch_path(program->scratch, "program.rom");
    build(file, options);

    program->session = session_open(options.output, model, &error);
    g_assert_no_error(error);
    program->machine = session_machine(program->session);
    machine_set_outputs(program->machine, 0);
    return program;
}

Program *program_start(const char *file, const char *model, const char *const *defines)
{
    return start(file, model, (BuildOptions){.defines = defines});
}

Program *program_start_on_board(const char *file, const char *model, const char *mapper)
{
    return start(file, model, (BuildOptions){.mapper = mapper});
}

void program_stop(Program *program)
{
    session_unref(program->session);
    scratch_free(program->scratch);
    g_free(program);
}

Session *program_session(const Program *program)
{
    return program->session;
}

Machine *program_machine(const Program *program)
{
    return program->machine;
}

char *program_text(const Program *program, uint32_t address)
{
    GString *text = g_string_new(NULL);

    for (char c; (c = (char)machine_peek(program->machine, address)); address++)
        g_string_append_c(text, c);
    return g_string_free(text, FALSE);
}

static const Symbol *find(const Program *program, const char *name)
{
    const Symbol *symbol = symbols_find(session_symbols(program->session), name);
    if (!symbol)
        g_error("the program has no variable %s", name);
    return symbol;
}

uint32_t program_address(const Program *program, const char *name)
{
    return find(program, name)->address;
}

uint8_t program_byte(const Program *program, const char *name, uint32_t index)
{
    return machine_peek(program->machine, program_address(program, name) + index);
}

uint16_t program_word(const Program *program, const char *name, uint32_t index)
{
    return program_byte(program, name, 2 * index) | program_byte(program, name, 2 * index + 1) << 8;
}

uint32_t program_pointer(const Program *program, const char *name)
{
    const Value pointer = value_of_symbol(find(program, name));

    return (uint32_t)value_integer(&pointer, program->machine);
}

int64_t program_field(const Program *program, const char *name, const char *member)
{
    const Value record = value_of_symbol(find(program, name));
    Value field;

    g_assert_true(value_member(&record, member, &field));
    return value_integer(&field, program->machine);
}

void program_write(Program *program, const char *name, const void *bytes, size_t size)
{
    const Symbol *symbol = find(program, name);

    g_assert_cmpuint(size, <=, symbol->size);
    for (size_t i = 0; i < size; i++)
        machine_poke(program->machine, place_plus(symbol->place, i), ((const uint8_t *)bytes)[i]);
}

void program_run_until(Program *program, const char *name, uint8_t value)
{
    /* By its place, since a run may stop while another bank is at its address. */
    const Place place = find(program, name)->place;
    const uint8_t *byte = machine_memory(program->machine, place.memory).bytes + place.offset;
    uint64_t deadline = machine_position(program->machine).frame + PATIENCE_FRAMES;

    while (*byte != value) {
        if (machine_run_scanline(program->machine) == STOP_FRAME &&
            machine_position(program->machine).frame > deadline)
            g_error("%s never became %u", name, value);
    }
}

uint16_t program_request(Program *program, uint8_t request,
                         const uint16_t arguments[PROGRAM_ARGUMENTS])
{
    uint16_t little_endian[PROGRAM_ARGUMENTS];

    for (int i = 0; i < PROGRAM_ARGUMENTS; i++)
        little_endian[i] = GUINT16_TO_LE(arguments[i]);
    program_run_until(program, "serve_ready", PROGRAM_READY);
    program_write(program, "serve_arguments", little_endian, sizeof little_endian);
    program_write(program, "serve_request", &request, 1);
    program_run_until(program, "serve_request", 0);
    return program_word(program, "serve_answer", 0);
}

static void add_tests(const char *path, GTestDataFunc test, bool needs_hardware)
{
    for (const Target *const *target = targets; *target; target++) {
        if (needs_hardware && !target_has_tiles(*target))
            continue;
        const char *model = (*target)->models[0];
        g_autofree char *name = g_strconcat(path, "/", model, NULL);
        g_test_add_data_func(name, model, test);
    }
}

void program_add_test(const char *path, GTestDataFunc test)
{
    add_tests(path, test, true);
}

void program_add_portable_test(const char *path, GTestDataFunc test)
{
    add_tests(path, test, false);
}
