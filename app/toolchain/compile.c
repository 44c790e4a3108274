/* Three rounds, each on all cores: read the files that the cache lacks, compile the slices that it
 * lacks, and put each file's slices together. */
#include "app/toolchain/compile.h"

#include <string.h>

#include "app/project/text_file.h"
#include "app/toolchain/assemble.h"
#include "app/toolchain/assembly.h"
#include "app/toolchain/backend.h"
#include "app/toolchain/cache.h"
#include "app/toolchain/inputs.h"
#include "app/toolchain/language/facts.h"
#include "app/toolchain/language/passes.h"
#include "app/toolchain/messages.h"
#include "app/toolchain/toolchain_digest.h"
#include "emulation/file.h"

typedef struct Job {
    Module *module;
    char *text;     /* of an assembly file */
    GStrv included; /* the texts that it includes, if it is the game's */
    Unit *unit;     /* its warnings hold the errors too */
    GHashTable *facts;
    GPtrArray *slices;
} Job;

static void job_free(void *data)
{
    Job *job = data;
    g_free(job->text);
    g_strfreev(job->included);
    g_clear_pointer(&job->unit, unit_free);
    g_clear_pointer(&job->facts, g_hash_table_unref);
    g_clear_pointer(&job->slices, g_ptr_array_unref);
    g_free(job);
}

static const Compiler *compiler_of(const Workshop *workshop)
{
    return workshop->target->backend->compiler;
}

static bool has_failed(const Job *job)
{
    return diagnostics_first_error(job->unit->warnings);
}

static Origin whole_file(const Job *job)
{
    return (Origin){module_relative_path(job->module), 0};
}

/* ---- Reading ---- */

void compile_add_clang_options(const Target *target, GStrvBuilder *options)
{
    g_strv_builder_add(options, "-xc");
    g_strv_builder_addv(options, (const char **)target->backend->compiler->dialect);
}

static Source *preprocess(Workshop *workshop, Job *job, GError **error)
{
    g_autofree char *name = workshop_new_name(workshop, ".i");
    g_autofree char *output = workshop_path(workshop, name);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)compiler_of(workshop)->preprocessor);
    recipe_add_options(job->module->recipe, job->module->defines, command);
    g_strv_builder_add_many(command, module_relative_path(job->module), "-o", output, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_auto(ToolRun) run = {.argv = (const char **)argv, .folder = job->module->recipe->root};
    if (!workshop_run(workshop, &run, error))
        return NULL;
    messages_read(job->unit->warnings, run.messages, !run.succeeded, whole_file(job), NULL, NULL);
    g_autofree char *text =
        run.succeeded ? workshop_read_text(workshop, name, error) : g_strdup("");
    return text ? source_new(text_make_spaces_plain(text), job->unit->warnings) : NULL;
}

static bool parse(const Workshop *workshop, Source *source, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    compile_add_clang_options(workshop->target, builder);
    g_strv_builder_add_many(builder, "-undef", "-Wno-everything",
                            "-Werror=implicit-function-declaration", NULL);
    if (!compiler_of(workshop)->warns_of_returns)
        g_strv_builder_add_many(builder, "-Wreturn-type", "-Wno-error=return-type", NULL);
    g_auto(GStrv) options = g_strv_builder_end(builder);
    g_autofree char *view = dialect_view(source);
    return source_parse(source, view, (const char **)options, error);
}

static bool parse_simplified(const Workshop *workshop, const Job *job, Source *source,
                             GError **error)
{
    if (!parse(workshop, source, error))
        return false;
    if (compiler_of(workshop)->simplify && !has_failed(job))
        compiler_of(workshop)->simplify(source);
    if (!source->edits->len || has_failed(job))
        return true;
    source_commit(source);
    return parse(workshop, source, error);
}

static bool read_c(Workshop *workshop, Job *job, GError **error)
{
    const Compiler *compiler = compiler_of(workshop);
    g_autoptr(Source) source = preprocess(workshop, job, error);
    if (!source)
        return false;
    nesting_check(source);
    if (compiler->prepare)
        compiler->prepare(source);
    dialect_lower(source, compiler->disable_interrupts, compiler->enable_interrupts);
    if (!has_failed(job) && compiler->has_banks && !parse_simplified(workshop, job, source, error))
        return false;
    if (has_failed(job))
        return true;

    if (compiler->has_banks) {
        job->facts = facts_gather(source, job->unit);
        dialect_strip(source);
    }
    g_autoptr(GPtrArray) slices = compiler->rewrite(source, job->unit);
    job->slices = has_failed(job) ? NULL : g_steal_pointer(&slices);
    for (unsigned i = 0; job->slices && i < job->slices->len; i++)
        ((Slice *)job->slices->pdata[i])->wants_locals = job->module->role == SOURCE_GAME;
    return true;
}

static char *plain_assembly(char *saved)
{
    const size_t mark = g_str_has_prefix(saved, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    GString *text = g_string_new(text_make_spaces_plain(saved + mark));
    g_string_replace(text, "\r\n", "\n", 0);
    return g_strdelimit(g_string_free(text, false), "\r", '\n');
}

static void read_assembly(const Compiler *compiler, const Job *job)
{
    g_autofree char *text = plain_assembly(job->text);
    assembly_read_paragraphs(compiler, job->unit, text, whole_file(job).file);
    for (char **saved = job->included; saved && *saved; saved++) {
        g_autofree char *included = plain_assembly(*saved);
        assembly_read_included(compiler, job->unit, included, whole_file(job).file);
    }
}

static bool read_file(Workshop *workshop, void *item, GError **error)
{
    Job *job = item;
    if (module_is_c(job->module))
        return read_c(workshop, job, error);
    read_assembly(compiler_of(workshop), job);
    return true;
}

/* ---- Compiling ---- */

static bool run_compiler(Workshop *workshop, Slice *slice, GError **error)
{
    g_autofree char *stem = workshop_new_name(workshop, "");
    g_autofree char *input = g_strconcat(stem, ".c", NULL);
    g_autofree char *output = g_strconcat(stem, ".asm", NULL);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_addv(command, (const char **)compiler_of(workshop)->compile);
    g_strv_builder_add_many(command, "-o", output, input, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_auto(ToolRun) run = {.argv = (const char **)argv};
    if (!workshop_write(workshop, input, slice->text->str, -1, error) ||
        !workshop_run(workshop, &run, error))
        return false;
    g_atomic_int_inc(&workshop->compiled);
    slice->messages = g_steal_pointer(&run.messages);
    slice->failed = !run.succeeded;
    slice->assembly = slice->failed ? g_strdup("") : workshop_read_text(workshop, output, error);
    return slice->assembly;
}

static void gather(Workshop *workshop, const char *key, GBytes *result)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&workshop->lock);
    if (workshop->gathered)
        g_hash_table_insert(workshop->gathered, g_strdup(key), g_bytes_ref(result));
}

static bool compile_slice(Workshop *workshop, void *item, GError **error)
{
    Slice *slice = item;
    const Compiler *compiler = compiler_of(workshop);
    g_autofree char *command = g_strjoinv(" ", (char **)compiler->compile);
    g_autofree char *key = cache_key(workshop->tools, command, slice->text->str, NULL);
    g_autoptr(GBytes) stored = cache_load(key);
    if (stored) {
        const char *messages = g_bytes_get_data(stored, NULL);
        const char *assembly = messages + strlen(messages) + 1;
        slice->messages = g_strdup(messages);
        slice->assembly = g_strdup(assembly);
        gather(workshop, key, stored);
        return true;
    }
    if (!run_compiler(workshop, slice, error))
        return false;
    g_autoptr(GString) both = g_string_new(slice->messages);
    g_string_append_c(both, '\0');
    g_string_append(both, slice->assembly);
    stored = g_bytes_new(both->str, both->len + 1);
    if (slice->failed)
        return true;
    cache_store(key, stored);
    gather(workshop, key, stored);
    return true;
}

/* The longest first, so that no core is left alone with one at the end. */
static int longest_first(const void *a, const void *b)
{
    return (int)(*(Slice *const *)b)->text->len - (int)(*(Slice *const *)a)->text->len;
}

static bool compile_slices(Workshop *workshop, const GPtrArray *jobs, GError **error)
{
    g_autoptr(GPtrArray) slices = g_ptr_array_new();
    for (unsigned i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        if (job->slices)
            g_ptr_array_extend(slices, job->slices, NULL, NULL);
    }
    g_ptr_array_sort(slices, longest_first);
    return workshop_each(workshop, slices, compile_slice, error);
}

/* ---- Putting together ---- */

static Origin origin_in_slice(Origin said, const void *slice)
{
    return slice_origin(slice, said.line);
}

static void join_slices(const Compiler *compiler, Job *job)
{
    Unit *unit = job->unit;
    for (unsigned i = 0; i < job->slices->len; i++) {
        const Slice *slice = job->slices->pdata[i];
        if (!slice->origins->len)
            messages_read(unit->warnings, slice->messages, slice->failed, whole_file(job), NULL,
                          NULL);
        else
            messages_read(unit->warnings, slice->messages, slice->failed,
                          slice_origin(slice, G_MAXUINT32), origin_in_slice, slice);
        compiler->read_slice(unit, slice);
    }
    if (job->facts)
        facts_apply(job->facts, unit);
}

static bool describe_locals(const Workshop *workshop, const Job *job, GError **error)
{
    const Compiler *compiler = compiler_of(workshop);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    compile_add_clang_options(workshop->target, builder);
    g_strv_builder_add_many(builder, "-undef", "-Wno-everything", NULL);
    g_auto(GStrv) options = g_strv_builder_end(builder);
    for (unsigned i = 0; compiler->describe_locals && job->slices && i < job->slices->len; i++) {
        Slice *slice = job->slices->pdata[i];
        if (slice->wants_locals && !compiler->describe_locals(slice, (const char **)options, error))
            return false;
    }
    return true;
}

static bool finish_file(Workshop *workshop, void *item, GError **error)
{
    Job *job = item;
    if (!describe_locals(workshop, job, error))
        return false;
    if (job->slices)
        join_slices(compiler_of(workshop), job);
    if (!has_failed(job) && !assemble_to_measure(workshop, job->module, job->unit, error))
        return false;
    if (!has_failed(job)) {
        g_autoptr(GBytes) stored = unit_serialise(job->unit);
        cache_store(job->module->key, stored);
        job->module->unit = g_steal_pointer(&job->unit);
    }
    return true;
}

/* ---- The cache ---- */

/* A library file gets only the macros that it asks about. Others could clash with its own names,
 * and would have it compiled again for nothing. */
static GStrv choose_defines(const Module *module, Inputs *inputs)
{
    g_autoptr(GStrvBuilder) chosen = g_strv_builder_new();
    for (char **define = module->recipe->defines; *define; define++) {
        if (module->role != SOURCE_LIBRARY || inputs_test_macro(inputs, module->path, *define))
            g_strv_builder_add(chosen, *define);
    }
    return g_strv_builder_end(chosen);
}

static bool look_up(const Workshop *workshop, Module *module, Inputs *inputs, GError **error)
{
    g_autofree char *digest = inputs_digest(inputs, module->path, error);
    /* Our own assembler takes included files however they were saved. */
    const bool is_strict = !module_is_c(module) && !compiler_of(workshop)->source_format;
    if (!digest || (is_strict && !inputs_check_plain(inputs, module->path, error)))
        return false;
    module->defines = choose_defines(module, inputs);
    g_autofree char *defines = g_strjoinv("\n", module->defines);
    g_autofree char *folders = g_strjoinv("\n", module->recipe->folders);
    module->key = cache_key(TOOLCHAIN_DIGEST, workshop->tools, module_relative_path(module),
                            folders, defines, digest, NULL);
    const bool has_settings =
        g_strv_length(module->defines) >
        (guint)g_strv_contains((const char **)module->defines, workshop->target->macro);
    const bool is_prebuilt = module->role == SOURCE_LIBRARY && !has_settings;
    g_autoptr(GBytes) stored = workshop->gathered && !is_prebuilt ? NULL : cache_load(module->key);
    if (stored)
        module->unit = unit_deserialise(stored);
    return true;
}

static bool plan_jobs(const Workshop *workshop, const GPtrArray *modules, GPtrArray *jobs,
                      GError **error)
{
    g_autoptr(Inputs) inputs = NULL;
    const Recipe *recipe = NULL;
    for (unsigned i = 0; i < modules->len; i++) {
        Module *module = modules->pdata[i];
        if (!inputs || module->recipe != recipe) {
            recipe = module->recipe;
            g_clear_pointer(&inputs, inputs_free);
            inputs = inputs_new(recipe->root, (const char **)recipe->folders);
        }
        if (!look_up(workshop, module, inputs, error))
            return false;
        if (module->unit)
            continue;
        Job *job = g_new(Job, 1);
        *job = (Job){module, g_strdup(inputs_text(inputs, module->path)), .unit = unit_new()};
        if (module->role == SOURCE_GAME && !module_is_c(module))
            job->included = inputs_included_texts(inputs, module->path);
        g_ptr_array_add(jobs, job);
    }
    return true;
}

static void report(const Module *module, const Unit *unit, GPtrArray *diagnostics)
{
    for (unsigned i = 0; unit && i < unit->warnings->len; i++) {
        const Diagnostic *said = unit->warnings->pdata[i];
        module_report(module, diagnostics, (Origin){said->file, said->line}, said->severity,
                      said->text);
    }
}

bool compile_modules(Workshop *workshop, const GPtrArray *modules, GPtrArray *diagnostics,
                     GError **error)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(job_free);
    if (!plan_jobs(workshop, modules, jobs, error) ||
        !workshop_each(workshop, jobs, read_file, error) ||
        !compile_slices(workshop, jobs, error) ||
        !workshop_each(workshop, jobs, finish_file, error))
        return false;
    for (unsigned i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        report(job->module, job->unit, diagnostics);
    }
    for (unsigned i = 0; i < modules->len; i++) {
        const Module *module = modules->pdata[i];
        if (module->role != SOURCE_LIBRARY || workshop->reports_library)
            report(module, module->unit, diagnostics);
    }
    return true;
}
