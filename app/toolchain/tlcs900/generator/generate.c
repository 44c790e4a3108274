#include <glib/gi18n.h>

#include "app/toolchain/llvm/passes.h"
#include "app/toolchain/tlcs900/dialect.h"
#include "app/toolchain/tlcs900/generator/stages.h"

static void generate_function(Translation *translation, LLVMValueRef source)
{
    g_autoptr(Function) function = function_new(translation, source);
    select_instructions(function);
    if (translation->messages->len)
        return;
    allocate_registers(function);
    if (!build_frame(function))
        translation_error(translation, source,
                          _("this function's variables are larger than the console's RAM"));
    shorten_instructions(function);
    arrange_blocks(function);
    shorten_instructions(function);
    write_function(function);
}

static void generate(Translation *translation)
{
    run_pass(translation, generate_function);
    write_data(translation);
}

const Processor processor = {
    .dialect = (const char *const[]){TLCS900_DIALECT, NULL},
    /* The i386's, but for a stack that is only aligned to words. */
    .data_layout = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S16",
    .pointer_bits = 32,
    .stack_alignment = 2,
    .near_start = 0x4000,
    .near_end = 0x7000,
    .generate = generate,
    .write_address = write_address,
    .space_directive = ".res",
};
