#include "app/toolchain/llvm/translate.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <llvm-c/BitReader.h>
#include <stdio.h>

#include "app/toolchain/llvm/passes.h"

/* The optimiser is run later, so the front end is only told to prepare for it. The source has been
 * preprocessed, so most warnings would be about what macros expand to. */
static GBytes *run_front_end(const char *path, GError **error)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, CLANG_PATH);
    g_strv_builder_addv(command, (const char **)processor.dialect);
    /* clang-format off */
    g_strv_builder_add_many(command, "-c", "-emit-llvm", "-g", "-fdebug-compilation-dir=.",
        "-Os", "-Xclang", "-disable-llvm-passes", "-Xclang", "-disable-lifetime-markers",
        "-Xclang", "-disable-noundef-analysis", "-fno-pic", "-fno-stack-protector", "-fwrapv",
        "-fno-strict-aliasing", "-fno-delete-null-pointer-checks", "-fno-finite-loops",
        "-ffp-contract=off",
        "-fno-elide-constructors", /* so that a struct to be returned has a place of its own */
        "-fno-caret-diagnostics", "-fno-diagnostics-show-option", "-fno-crash-diagnostics",
        "-Wno-everything", "-Wreturn-type", "-Wint-conversion", "-Wincompatible-pointer-types",
        "-Wno-incompatible-pointer-types-discards-qualifiers", "-Wuninitialized",
        "-Wno-sometimes-uninitialized", "-Werror=implicit-function-declaration",
        "-o", "-", "-xc", "-undef", "--", path, NULL);
    /* clang-format on */
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_autoptr(GSubprocess) clang =
        g_subprocess_newv((const char **)argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE, error);
    g_autoptr(GBytes) bitcode = NULL;
    return clang && g_subprocess_communicate(clang, NULL, NULL, &bitcode, NULL, error) &&
                   g_subprocess_get_successful(clang)
               ? g_steal_pointer(&bitcode)
               : NULL;
}

bool save_output(const char *path, const void *bytes, size_t size, GError **error)
{
    return g_file_set_contents_full(
        path, size ? bytes : "", (gssize)size,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
}

static void translate_module(Translation *translation)
{
    LLVMSetDataLayout(translation->module, processor.data_layout);
    translation->layout = LLVMGetModuleDataLayout(translation->module);
    refuse_unsupported(translation);
    if (processor.prepare)
        processor.prepare(translation);
    if (translation->messages->len)
        return;
    optimise(translation);
    processor.generate(translation);
}

bool translate(const char *path, const char *output, GError **error)
{
    g_autoptr(GBytes) bitcode = run_front_end(path, error);
    if (!bitcode)
        return false;
    g_autoptr(GString) messages = g_string_new(NULL);
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(
        g_bytes_get_data(bitcode, NULL), g_bytes_get_size(bitcode), "", false);
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    Translation translation = {.builder = LLVMCreateBuilder(),
                               .variables = variables,
                               .out = g_string_new(NULL),
                               .messages = messages};
    if (LLVMParseBitcode2(buffer, &translation.module))
        g_string_append_printf(messages, "%s\n", _("clang's output cannot be read"));
    else
        translate_module(&translation);
    LLVMDisposeBuilder(translation.builder);
    LLVMDisposeModule(translation.module);
    LLVMDisposeMemoryBuffer(buffer);
    fputs(messages->str, stderr);
    g_autoptr(GString) out = translation.out;
    return !messages->len && save_output(output, out->str, out->len, error);
}
