/* cartwright-sm83: the C compiler for the Game Boy. docs/sm83.md has the outline. */
#include <glib/gi18n.h>

#include "app/project/paths.h"
#include "app/toolchain/llvm/passes.h"
#include "app/toolchain/llvm/translate.h"
#include "app/toolchain/sm83/dialect.h"
#include "app/toolchain/sm83/stages.h"

/* This asks LLVM nothing, so it can be done for several functions at once. */
static void search_on_any_thread(void *data, G_GNUC_UNUSED void *unused)
{
    Function *function = data;
    function->has_code = search_code(function);
}

static Function *make_steps(Translation *translation, LLVMValueRef source)
{
    Function *function = function_new(translation, source);
    select_steps(function);
    if (translation->messages->len)
        return function;
    prune_steps(function);
    fold_steps(function);
    shape_blocks(function);
    find_liveness(function);
    merge_copies(function);
    find_liveness(function);
    return function;
}

static void finish_function(Function *function)
{
    if (!function->has_code) {
        translation_refuse(function->translation, function->source);
    } else if (!build_frame(function)) {
        translation_error(function->translation, function->source,
                          _("this function's variables are larger than the console's RAM"));
    } else {
        shorten_code(function);
        g_autoptr(GPtrArray) order = arrange_blocks(function);
        write_function(function, order);
    }
}

static GPtrArray *search_functions(Translation *translation)
{
    GPtrArray *functions = g_ptr_array_new_with_free_func((GDestroyNotify)function_free);
    GThreadPool *pool =
        g_thread_pool_new(search_on_any_thread, NULL, (int)g_get_num_processors(), false, NULL);
    FOR_EACH_FUNCTION (source, translation->module) {
        if (LLVMIsDeclaration(source))
            continue;
        Function *function = make_steps(translation, source);
        g_ptr_array_add(functions, function);
        if (!translation->messages->len)
            g_thread_pool_push(pool, function, NULL);
    }
    g_thread_pool_free(pool, false, true);
    return functions;
}

static void generate(Translation *translation)
{
    run_pass(translation, lower_floats);
    run_pass(translation, delay_steps);
    g_autoptr(GPtrArray) functions = search_functions(translation);
    if (translation->messages->len)
        return;
    g_autoptr(GHashTable) data = group_data(translation);
    write_data(translation, data, NULL);
    for (uint32_t i = 0; i < functions->len; i++) {
        Function *function = functions->pdata[i];
        finish_function(function);
        write_data(translation, data, function->source);
    }
}

const Processor processor = {
    .dialect = (const char *const[]){SM83_DIALECT, NULL},
    /* The AVR's, but with every width counted as one that the optimiser may keep. */
    .data_layout = "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16:32:64-a:8-S8",
    .pointer_bits = 16,
    .stack_alignment = 1,
    .has_wide_numbers = true,
    .has_banks = true,
    .prepare = place_variables,
    .generate = generate,
    .write_address = write_address,
};

int main(int count, char **arguments)
{
    paths_bind_translations();
    if (count != 4 || !g_str_equal(arguments[1], "-o")) {
        g_printerr("cartwright-sm83: %s\n", _("expected “-o FILE.s FILE.c”"));
        return 2;
    }
    g_autoptr(GError) error = NULL;
    const bool is_done = translate(arguments[3], arguments[2], &error);
    if (error)
        g_printerr("cartwright-sm83: %s\n", error->message);
    return !is_done;
}
