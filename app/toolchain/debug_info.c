/* The linker knows where everything is, and libclang knows what it is. They meet by module and
 * name. */
#include "app/toolchain/debug_info.h"

#include <glib/gstdio.h>
#include <string.h>

#include "app/toolchain/compiler.h"
#include "app/toolchain/debug_info_map.h"
#include "app/toolchain/debug_info_types.h"
#include "app/toolchain/locals/locals.h"
#include "emulation/debug/formats/import.h"
#include "emulation/debug/formats/store.h"
#include "emulation/debug/symbol_files.h"

typedef struct Module {
    const DebugUnit *unit;
    bool wants_types;
    Symbols *declarations; /* NULL unless it wants types */
} Module;

typedef struct Join {
    const DebugJob *job;
    Symbols *symbols;
    Module *modules;
    GHashTable *by_name; /* Module */
} Join;

static Symbol *symbol_at(const Symbols *symbols, uint32_t index)
{
    return &g_array_index(symbols->symbols, Symbol, index);
}

static bool is_c(const DebugUnit *unit)
{
    return unit->role != SOURCE_ASSETS &&
           (g_str_has_suffix(unit->source, ".c") || g_str_has_suffix(unit->source, ".C"));
}

static Module *module_of(const Join *join, const SourceFile *file)
{
    return file && file->module ? g_hash_table_lookup(join->by_name, file->module) : NULL;
}

static bool read_linker_files(const Join *join, const Machine *machine, GError **error)
{
    g_autofree char *dbg = g_strconcat(join->job->linked, ".dbg", NULL);
    g_autofree char *cdb = g_strconcat(join->job->linked, ".cdb", NULL);
    g_autofree char *noi = g_strconcat(join->job->linked, ".noi", NULL);
    g_autofree char *map = g_strconcat(join->job->linked, ".map", NULL);
    if (join->job->format == DEBUG_FORMAT_TLCS900)
        return import_map(join->symbols, map, machine, error);
    if (join->job->format == DEBUG_FORMAT_CC65)
        return import_dbg(join->symbols, dbg, machine, error);
    return import_cdb(join->symbols, cdb, machine, error) &&
           import_noi(join->symbols, noi, machine, error);
}

/* ---- Declarations ---- */

static Symbols *load_declarations(const DebugJob *job, const DebugUnit *unit, GError **error)
{
    g_autofree char *name = g_strconcat(unit->module, ".types", NULL);
    g_autofree char *path = g_build_filename(job->cache_folder, name, NULL);
    /* Copies of a project have the same keys, but not the same paths. */
    g_autofree char *both = g_strconcat(unit->key, unit->source, NULL);
    g_autofree char *subject = g_compute_checksum_for_string(G_CHECKSUM_SHA1, both, -1);
    Symbols *declarations = store_load(path, subject, NULL);
    if (declarations)
        return declarations;
    declarations = debug_info_read_types(job, unit, error);
    /* Without the cache, the next build is only slower. */
    if (!declarations || g_mkdir_with_parents(job->cache_folder, 0777) != 0 ||
        !store_save(declarations, subject, path, NULL))
        return declarations;
    /* Storing lists the types anew, and this build must give the same file as the next. */
    symbols_free(declarations);
    return store_load(path, subject, error);
}

/* Of the library's many files, only those with state in RAM are worth reading. */
static bool read_declarations(const Join *join, GError **error)
{
    for (uint32_t i = 0; i < join->symbols->symbols->len; i++) {
        const Symbol *symbol = symbol_at(join->symbols, i);
        Module *module = module_of(join, symbol->source.file);
        if (module && symbol->place.memory != MEMORY_ROM)
            module->wants_types = true;
    }
    for (uint32_t i = 0; i < join->job->unit_count; i++) {
        Module *module = &join->modules[i];
        if (!is_c(module->unit) || (!module->wants_types && module->unit->role == SOURCE_LIBRARY))
            continue;
        module->declarations = load_declarations(join->job, module->unit, error);
        if (!module->declarations)
            return false;
    }
    return true;
}

/* ---- Files ---- */

/* The Game Boy's records reduce a file's name to what an assembler takes for a name. */
static char *plain_name(const char *path, bool with_extension)
{
    char *name = g_path_get_basename(path);
    if (!with_extension && strrchr(name, '.'))
        *strrchr(name, '.') = '\0';
    return g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

/* SDCC's assembler names its lines after the source's base name, and not after the module. */
static const Module *find_assembly(const Join *join, const SourceFile *file)
{
    g_autofree char *wanted = plain_name(file->path, true);
    for (uint32_t i = 0; i < join->job->unit_count; i++) {
        const DebugUnit *unit = join->modules[i].unit;
        g_autofree char *name = is_c(unit) ? NULL : plain_name(unit->source, false);
        if (name && (g_str_equal(name, wanted) || g_str_equal(unit->module, wanted)))
            return &join->modules[i];
    }
    return NULL;
}

/* The compiler saw a rewritten copy, so any name but an included file's means the source. */
static const char *true_path(const Module *module, const SourceFile *file)
{
    g_autofree char *wanted = plain_name(file->path, true);
    for (uint32_t i = 0; module->declarations && i < module->declarations->files->len; i++) {
        const SourceFile *included = module->declarations->files->pdata[i];
        g_autofree char *name = plain_name(included->path, true);
        if (g_str_equal(name, wanted))
            return included->path;
    }
    const bool is_included =
        g_str_has_suffix(file->path, ".h") || g_str_has_suffix(file->path, ".inc");
    return is_included ? file->path : module->unit->source;
}

static void settle_files(const Join *join)
{
    for (uint32_t i = 0; i < join->symbols->files->len; i++) {
        SourceFile *file = join->symbols->files->pdata[i];
        const Module *module = file->module ? module_of(join, file) : find_assembly(join, file);
        file->role = module ? module->unit->role : SOURCE_LIBRARY;
        if (module) {
            g_autofree char *path = g_canonicalize_filename(true_path(module, file), NULL);
            symbols_move_file(join->symbols, file, path);
        }
    }
}

static const SourceFile *file_in(const Join *join, const Module *module, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    SourceFile *file = symbols_add_file(join->symbols, module->unit->module, absolute);
    file->role = module->unit->role;
    return file;
}

/* SDCC's linker does not say where a label is from, so the game's own assembly is asked. */
static void claim_labels(const Join *join, const Module *module, GHashTable *unclaimed)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(module->unit->source, &text, NULL, NULL))
        return;
    uint32_t number = 0;
    for (char *next = text; next;) {
        char *line = g_strchug(strsep(&next, "\n"));
        const char *label = strsep(&line, ":");
        Symbol *symbol = line ? g_hash_table_lookup(unclaimed, import_c_name(label)) : NULL;
        number++;
        if (symbol)
            symbol->source = (SourceLine){file_in(join, module, module->unit->source), number};
    }
}

static void settle_labels(const Join *join)
{
    SourceFile *runtime = symbols_add_file(join->symbols, NULL, "library");
    runtime->role = SOURCE_LIBRARY;
    g_autoptr(GHashTable) unclaimed = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < join->symbols->symbols->len; i++) {
        Symbol *symbol = symbol_at(join->symbols, i);
        if (symbol->source.file)
            continue;
        const LineSpan *span = symbols_span_at(join->symbols, symbol->place);
        const bool starts_line = span && place_equal(span->place, symbol->place);
        symbol->source = starts_line ? span->source : (SourceLine){runtime, 0};
        g_hash_table_insert(unclaimed, (char *)symbol->name, symbol);
    }
    for (uint32_t i = 0; i < join->job->unit_count; i++) {
        const Module *module = &join->modules[i];
        if (!is_c(module->unit) && module->unit->role == SOURCE_GAME)
            claim_labels(join, module, unclaimed);
    }
}

static void settle_assets(const Join *join)
{
    for (uint32_t i = 0; i < join->symbols->symbols->len; i++) {
        Symbol *symbol = symbol_at(join->symbols, i);
        const Module *module = g_hash_table_lookup(join->by_name, symbol->name);
        if (!module || module->unit->role != SOURCE_ASSETS)
            continue;
        symbol->kind = SYMBOL_VARIABLE;
        symbol->size = module->unit->size;
        symbol->source = (SourceLine){file_in(join, module, module->unit->source), 0};
    }
}

/* ---- Types ---- */

/* cc65 gives a function's statics numbers, in the order of the source; our compilers keep their
 * names, but several blocks may use the same one. Either way, the symbol's rank picks the
 * declaration. The Neo Geo Pocket's map also gives their lines. */
static const Symbol *find_local_static(const Join *join, const Symbols *declarations,
                                       const Symbol *symbol, const GPtrArray *siblings)
{
    const bool has_lines = join->job->format == DEBUG_FORMAT_TLCS900;
    const bool numbered = join->job->format == DEBUG_FORMAT_CC65;
    uint32_t rank = 0;
    uint32_t rivals = 0;
    for (uint32_t i = 0; i < siblings->len; i++) {
        const Symbol *other = siblings->pdata[i];
        if (other->function != symbol->function || other->source.file != symbol->source.file ||
            (has_lines && other->source.number != symbol->source.number) ||
            (!numbered && other->name != symbol->name))
            continue;
        rivals++;
        rank += numbered ? strcmp(other->name, symbol->name) < 0 : other->address < symbol->address;
    }
    const Symbol *found = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < declarations->symbols->len; i++) {
        const Symbol *declared = symbol_at(declarations, i);
        if (g_strcmp0(declared->function, symbol->function) == 0 &&
            (!has_lines || declared->source.number == symbol->source.number) &&
            (numbered || g_str_equal(declared->name, symbol->name)) && count++ == rank)
            found = declared;
    }
    return count == rivals ? found : NULL;
}

/* Of several declarations, the one that says most: `int a[3]` rather than `extern int a[]`. */
static const Symbol *find_declaration(const Symbols *declarations, const char *name)
{
    const Symbol *best = NULL;
    for (const Symbol *declared = symbols_find(declarations, name); declared;
         declared = symbols_find_next(declarations, declared)) {
        if (!declared->function &&
            (!best || !best->source.file || best->type->size < declared->type->size))
            best = declared;
    }
    return best;
}

/* A variable that assembly defines has the type that the game's C declares for it. */
static const Symbol *find_extern(const Join *join, const char *name)
{
    for (uint32_t i = 0; i < join->job->unit_count; i++) {
        const Symbol *declared = find_declaration(join->modules[i].declarations, name);
        if (declared && !declared->source.file)
            return declared;
    }
    return NULL;
}

static void declare(const Join *join, Symbol *symbol, const Symbol *declared)
{
    const Module *module = module_of(join, symbol->source.file);
    symbol->name = symbols_intern(join->symbols, declared->name);
    symbol->kind = declared->kind;
    symbol->in_c = true;
    symbol->is_static = declared->is_static;
    symbol->type = declared->type;
    symbol->opening_line = declared->opening_line;
    if (declared->type->size > 0)
        symbol->size = declared->type->size;
    if (declared->source.file)
        symbol->source = (SourceLine){file_in(join, module, declared->source.file->path),
                                      declared->source.number};
}

static void settle_types(const Join *join)
{
    const uint32_t count = join->symbols->symbols->len;
    g_autofree const Symbol **found = g_new0(const Symbol *, count);
    g_autoptr(GPtrArray) local_statics = g_ptr_array_new();
    for (uint32_t i = 0; i < count; i++) {
        if (symbol_at(join->symbols, i)->function)
            g_ptr_array_add(local_statics, symbol_at(join->symbols, i));
    }
    for (uint32_t i = 0; i < count; i++) {
        const Symbol *symbol = symbol_at(join->symbols, i);
        const Module *module = module_of(join, symbol->source.file);
        if (module && module->declarations)
            found[i] = symbol->function
                           ? find_local_static(join, module->declarations, symbol, local_statics)
                           : find_declaration(module->declarations, symbol->name);
        else if (!symbol->is_static)
            found[i] = find_extern(join, symbol->name);
    }
    for (uint32_t i = 0; i < count; i++) {
        Symbol *symbol = symbol_at(join->symbols, i);
        const Module *module = module_of(join, symbol->source.file);
        if (found[i])
            declare(join, symbol, found[i]);
        if (found[i] && module && module->declarations && symbol->kind == SYMBOL_FUNCTION) {
            uint32_t locals;
            const Local *declared = symbols_locals(module->declarations, found[i], &locals);
            locals_join(join->symbols, symbol, declared, locals);
        }
    }
}

/* A macro that files define differently, or that hides a variable, would give wrong answers. */
static void gather_names(const Join *join)
{
    Symbols *symbols = join->symbols;
    g_autoptr(GPtrArray) unsafe = g_ptr_array_new();
    for (uint32_t i = 0; i < join->job->unit_count; i++) {
        const Symbols *declarations = join->modules[i].declarations;
        if (!declarations || join->modules[i].unit->role != SOURCE_GAME)
            continue;
        g_ptr_array_extend(symbols->types, declarations->types, NULL, NULL);
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, declarations->macros);
        for (void *name = NULL, *text = NULL; g_hash_table_iter_next(&iterator, &name, &text);) {
            const char *earlier = symbols_find_macro(symbols, name);
            if (!earlier)
                symbols_add_macro(symbols, name, text);
            else if (!g_str_equal(earlier, text))
                g_ptr_array_add(unsafe, name);
        }
    }
    for (uint32_t i = 0; i < symbols->symbols->len; i++) {
        if (symbol_at(symbols, i)->type)
            g_hash_table_remove(symbols->macros, symbol_at(symbols, i)->name);
    }
    for (uint32_t i = 0; i < unsafe->len; i++)
        g_hash_table_remove(symbols->macros, unsafe->pdata[i]);
}

/* ---- Far calls ---- */

static const char *without_body_suffix(Symbols *symbols, const char *name)
{
    if (!name || !g_str_has_suffix(name, BODY_SUFFIX))
        return name;
    g_autofree char *plain = g_strndup(name, strlen(name) - strlen(BODY_SUFFIX));
    return symbols_intern(symbols, plain);
}

/* The body takes the function's name; the stub keeps it too, as a label of the library's. */
static void rename_bodies(Symbols *symbols)
{
    g_autoptr(GHashTable) banked = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < symbols->symbols->len; i++) {
        const char *name = symbol_at(symbols, i)->name;
        if (g_str_has_suffix(name, BODY_SUFFIX))
            g_hash_table_add(banked, (char *)without_body_suffix(symbols, name));
    }
    for (uint32_t i = 0; i < symbols->symbols->len; i++) {
        Symbol *symbol = symbol_at(symbols, i);
        if (symbol->kind == SYMBOL_LABEL && symbol->place.memory == MEMORY_ROM &&
            g_hash_table_contains(banked, symbol->name)) {
            symbol->source.file = NULL;
            symbol->in_c = false;
        }
        symbol->name = without_body_suffix(symbols, symbol->name);
        symbol->function = without_body_suffix(symbols, symbol->function);
    }
}

static bool join_and_save(const Join *join, const Machine *machine, GError **error)
{
    if (!read_linker_files(join, machine, error) || !read_declarations(join, error))
        return false;
    rename_bodies(join->symbols);
    symbols_settle(join->symbols, machine);
    settle_files(join);
    settle_labels(join);
    settle_assets(join);
    locals_sort_notes(join->symbols);
    settle_types(join);
    gather_names(join);
    symbols_name_copied_banks(join->symbols, machine);
    return symbols_save_beside(join->symbols, join->job->rom_path, machine, error);
}

bool debug_info_write(const DebugJob *job, GError **error)
{
    g_autoptr(Machine) machine = machine_open(job->rom_path, NULL, error);
    if (!machine)
        return false;
    g_autoptr(Symbols) symbols = symbols_new();
    g_autofree Module *modules = g_new0(Module, job->unit_count);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < job->unit_count; i++) {
        modules[i].unit = &job->units[i];
        g_hash_table_insert(by_name, (char *)job->units[i].module, &modules[i]);
    }
    const bool written = join_and_save(&(Join){job, symbols, modules, by_name}, machine, error);
    for (uint32_t i = 0; i < job->unit_count; i++)
        symbols_free(modules[i].declarations);
    return written;
}
