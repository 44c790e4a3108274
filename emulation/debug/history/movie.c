#include "emulation/debug/history/movie.h"

#include "emulation/debug/symbols.h"

static void clear_input(void *data)
{
    LoggedInput *input = data;
    g_free((uint8_t *)input->what.bytes);
    g_free(input->replaced);
}

Movie *movie_new(void)
{
    Movie *movie = g_new0(Movie, 1);
    movie->inputs = g_array_new(false, false, sizeof(LoggedInput));
    g_array_set_clear_func(movie->inputs, clear_input);
    return movie;
}

Movie *movie_copy(const Movie *movie, uint32_t inputs)
{
    Movie *copy = movie_new();
    copy->rom_digest = g_strdup(movie->rom_digest);
    copy->model = g_strdup(movie->model);
    copy->battery = g_bytes_ref(movie->battery);
    for (uint32_t i = 0; i < MIN(inputs, movie->inputs->len); i++)
        movie_add(copy, movie_input(movie, i)->when, &movie_input(movie, i)->what);
    copy->end = movie->end;
    copy->ram_digest = g_strdup(movie->ram_digest);
    return copy;
}

void movie_free(Movie *movie)
{
    g_free(movie->rom_digest);
    g_free(movie->model);
    g_bytes_unref(movie->battery);
    g_array_unref(movie->inputs);
    g_free(movie->ram_digest);
    g_free(movie);
}

LoggedInput *movie_add(Movie *movie, Stamp when, const MachineInput *what)
{
    LoggedInput input = {when, *what, NULL};
    input.what.bytes = g_memdup2(what->bytes, what->size);
    g_array_append_val(movie->inputs, input);
    return movie_input(movie, movie->inputs->len - 1);
}

void movie_apply(const LoggedInput *input, Session *session)
{
    Machine *machine = session_machine(session);
    const MachineInput *what = &input->what;
    MachinePalette palette;
    switch (what->kind) {
    case INPUT_BUTTONS: machine_set_buttons(machine, what->number, what->value); break;
    case INPUT_KEY: machine_set_key(machine, what->value); break;
    case INPUT_RESET: session_reset(session); break;
    case INPUT_PATCH:
        if (what->size > 0)
            machine_patch(machine, what->place, what->bytes, what->size);
        break;
    case INPUT_REGISTER:
        machine_set_register(machine, what->index, (uint32_t)what->number << 16 | what->value);
        break;
    default:
        if (machine_palette(machine, what->number, &palette) && what->index < palette.count &&
            what->value < palette.raw_limit)
            machine_set_colour(machine, what->number, what->index, what->value);
        break;
    }
}

/* ---- Another build ---- */

static bool is_same_variable(const Symbol *earlier, const Symbol *later)
{
    const SourceFile *files[] = {earlier->source.file, later->source.file};
    return later->kind == SYMBOL_VARIABLE && later->place.memory != MEMORY_ROM &&
           later->size == earlier->size && g_strcmp0(later->function, earlier->function) == 0 &&
           g_strcmp0(files[0] ? files[0]->name : NULL, files[1] ? files[1]->name : NULL) == 0;
}

static bool move_patch(MachineInput *patch, const Symbols *from, const Symbols *to)
{
    const Symbol *earlier = symbols_at(from, patch->place);
    if (!earlier || patch->place.offset + patch->size > earlier->place.offset + earlier->size)
        return false;
    for (const Symbol *later = symbols_find(to, earlier->name); later;
         later = symbols_find_next(to, later)) {
        if (is_same_variable(earlier, later)) {
            patch->place =
                place_plus(later->place, (int32_t)(patch->place.offset - earlier->place.offset));
            return true;
        }
    }
    return false;
}

void movie_carry_over(Movie *movie, const Symbols *from, const Symbols *to)
{
    for (uint32_t i = movie->inputs->len; i-- > 0;) {
        MachineInput *what = &movie_input(movie, i)->what;
        if (what->kind == INPUT_COLOUR || what->kind == INPUT_REGISTER ||
            (what->kind == INPUT_PATCH && !move_patch(what, from, to)))
            g_array_remove_index(movie->inputs, i);
    }
}

/* ---- Digests ---- */

char *movie_digest_rom(const Machine *machine)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, machine_rom(machine));
}

bool movie_is_of_rom(const Movie *movie, const Machine *machine)
{
    g_autofree char *digest = movie_digest_rom(machine);
    return g_str_equal(digest, movie->rom_digest);
}

char *movie_digest_ram(const Machine *machine)
{
    const MachineMemory ram = machine_memory(machine, MEMORY_RAM);
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, ram.bytes, ram.size);
}
