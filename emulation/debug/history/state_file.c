/* A file is a Header and then a GVariant, both little-endian. */
#include "emulation/debug/history/state_file.h"

#include <glib/gi18n.h>
#include <string.h>

#include "emulation/file.h"

#define MAGIC "Cartwright state"
/* Clock, frame, polls and frames since the last poll. */
#define STAMP "(tuuu)"
/* Stamp, kind, number, index, value, memory, offset and bytes. */
#define INPUT_FORMAT "(" STAMP "yqqqyu@ay)"
#define INPUTS_TYPE "a(" STAMP "yqqqyuay)"
/* ROM digest, model, RAM digest, end, battery and inputs. */
#define BODY_FORMAT "(sss" STAMP "@ay@" INPUTS_TYPE ")"
#define BODY_TYPE "(sss" STAMP "ay" INPUTS_TYPE ")"

enum {
    FORMAT_VERSION = 1,
    DIGEST_SIZE = 64,
    MAX_FILE_SIZE = 256 << 20,
    MAX_HOURS = 100,
};

typedef struct Header {
    char magic[sizeof MAGIC - 1];
    uint64_t version;
    char digest[DIGEST_SIZE]; /* SHA-256 of the rest, in hexadecimal */
} Header;

static GVariant *little_endian(GVariant *value)
{
    return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref(value) : g_variant_byteswap(value);
}

/* ---- Saving ---- */

static GVariant *pack_bytes(const void *bytes, size_t size)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, size, 1);
}

static GVariant *pack(const Movie *movie)
{
    GVariantBuilder inputs;
    g_variant_builder_init(&inputs, G_VARIANT_TYPE(INPUTS_TYPE));
    for (uint32_t i = 0; i < movie->inputs->len; i++) {
        const Stamp when = movie_input(movie, i)->when;
        const MachineInput *what = &movie_input(movie, i)->what;
        g_variant_builder_add(&inputs, INPUT_FORMAT, when.clock, when.frame, when.polls,
                              when.poll_frames, what->kind, what->number, what->index, what->value,
                              what->place.memory, what->place.offset,
                              pack_bytes(what->bytes, what->size));
    }
    const Stamp end = movie->end;
    return g_variant_ref_sink(g_variant_new(
        BODY_FORMAT, movie->rom_digest, movie->model, movie->ram_digest, end.clock, end.frame,
        end.polls, end.poll_frames,
        pack_bytes(g_bytes_get_data(movie->battery, NULL), g_bytes_get_size(movie->battery)),
        g_variant_builder_end(&inputs)));
}

bool state_file_save(const Movie *movie, const char *path, GError **error)
{
    g_autoptr(GVariant) packed = pack(movie);
    g_autoptr(GVariant) body = little_endian(packed);
    const size_t size = g_variant_get_size(body);
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, g_variant_get_data(body), size);
    g_autofree Header *header = g_malloc(sizeof *header + size);
    memcpy(header->magic, MAGIC, sizeof header->magic);
    header->version = GUINT64_TO_LE(FORMAT_VERSION);
    memcpy(header->digest, digest, sizeof header->digest);
    g_variant_store(body, header + 1);
    return g_file_set_contents(path, (const char *)header, (gssize)(sizeof *header + size), error);
}

/* ---- Loading ---- */

static bool unpack_inputs(Movie *movie, GVariant *inputs)
{
    Stamp last = {0};
    for (size_t i = 0; i < g_variant_n_children(inputs); i++) {
        Stamp when;
        MachineInput what = {0};
        uint8_t kind = 0;
        uint8_t memory = 0;
        g_autoptr(GVariant) bytes = NULL;
        g_variant_get_child(inputs, i, INPUT_FORMAT, &when.clock, &when.frame, &when.polls,
                            &when.poll_frames, &kind, &what.number, &what.index, &what.value,
                            &memory, &what.place.offset, &bytes);
        if (kind >= INPUT_KINDS || memory >= MEMORY_KINDS || when.clock < last.clock ||
            when.clock > movie->end.clock || when.frame > movie->end.frame ||
            when.polls > movie->end.polls || when.poll_frames > when.frame)
            return false;
        what.kind = kind;
        what.place.memory = memory;
        what.size = g_variant_get_size(bytes);
        what.bytes = g_variant_get_data(bytes);
        last = movie_add(movie, when, &what)->when;
    }
    return true;
}

/* NULL if it makes no sense. */
static Movie *unpack(GBytes *bytes, const MachineInfo *info)
{
    g_autoptr(GVariant) stored =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(BODY_TYPE), bytes, false));
    if (!g_variant_is_normal_form(stored))
        return NULL;
    g_autoptr(GVariant) body = little_endian(stored);
    g_autoptr(Movie) movie = movie_new();
    g_autoptr(GVariant) battery = NULL;
    g_autoptr(GVariant) inputs = NULL;
    Stamp *end = &movie->end;
    g_variant_get(body, BODY_FORMAT, &movie->rom_digest, &movie->model, &movie->ram_digest,
                  &end->clock, &end->frame, &end->polls, &end->poll_frames, &battery, &inputs);
    movie->battery = g_variant_get_data_as_bytes(battery);
    const bool sound = end->clock / info->clock_rate < MAX_HOURS * 3600ULL &&
                       end->poll_frames <= end->frame && unpack_inputs(movie, inputs);
    return sound ? g_steal_pointer(&movie) : NULL;
}

static Movie *refuse(const char *path, const char *cause, GError **error)
{
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s: %s", path, cause);
    return NULL;
}

static Movie *read_movie(const char *path, const MachineInfo *info, GError **error)
{
    g_autoptr(GBytes) contents = file_read_bytes(path, MAX_FILE_SIZE, error);
    if (!contents)
        return NULL;
    size_t size = 0;
    const Header *header = g_bytes_get_data(contents, &size);
    if (size < sizeof *header || memcmp(header->magic, MAGIC, sizeof header->magic) != 0)
        return refuse(path, _("this is not a save state"), error);
    if (GUINT64_FROM_LE(header->version) > FORMAT_VERSION)
        return refuse(path, _("this state was saved by a newer Cartwright"), error);
    g_autoptr(GBytes) body =
        g_bytes_new_from_bytes(contents, sizeof *header, size - sizeof *header);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, body);
    const bool whole = header->version != 0 && memcmp(header->digest, digest, DIGEST_SIZE) == 0;
    Movie *movie = whole ? unpack(body, info) : NULL;
    return movie ? movie : refuse(path, _("this save state is damaged"), error);
}

Movie *state_file_load(const char *path, const Machine *machine, GError **error)
{
    g_autoptr(Movie) movie = read_movie(path, machine_info(machine), error);
    if (!movie)
        return NULL;
    if (!g_str_equal(machine_info(machine)->model, movie->model)) {
        g_autofree char *cause =
            g_strdup_printf(_("this state was saved on the model “%.16s”"), movie->model);
        return refuse(path, cause, error);
    }
    if (!movie_is_of_rom(movie, machine))
        movie_carry_over(movie, NULL, NULL);
    return g_steal_pointer(&movie);
}
