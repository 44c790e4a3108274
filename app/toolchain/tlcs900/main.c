/* cartwright-tlcs900: the compiler, assembler and linker for the Neo Geo Pocket Color. */
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "app/project/paths.h"
#include "app/toolchain/llvm/translate.h"
#include "app/toolchain/tlcs900/assembler/assembler.h"
#include "app/toolchain/tlcs900/dialect.h"
#include "emulation/file.h"

enum {
    LARGEST_SOURCE = 256 << 20
};

typedef struct Command {
    char *output, *map, *folder;
    char **inputs;
} Command;

static Assembler *read_inputs(const Command *command, GError **error)
{
    g_autoptr(Assembler) assembler = assembler_new(TLCS900_ROM_START, TLCS900_RAM_START);
    for (char **path = command->inputs; *path; path++) {
        g_autoptr(GBytes) bytes = file_read_bytes(*path, LARGEST_SOURCE, error);
        if (!bytes)
            return NULL;
        const size_t size = g_bytes_get_size(bytes);
        g_autofree char *text = g_strndup(size ? g_bytes_get_data(bytes, NULL) : "", size);
        assembler_read(assembler, *path, text, command->folder ? command->folder : ".");
    }
    return g_steal_pointer(&assembler);
}

static bool check(const Command *command, GError **error)
{
    g_autoptr(Assembler) assembler = read_inputs(command, error);
    const bool is_right = assembler && assembler_check(assembler);
    fputs(assembler ? assembler_messages(assembler) : "", stderr);
    return is_right;
}

static bool link_rom(const Command *command, GError **error)
{
    g_autoptr(Assembler) assembler = read_inputs(command, error);
    g_autoptr(GBytes) rom = assembler ? assembler_link(assembler) : NULL;
    g_autofree char *map = rom && command->map ? assembler_write_map(assembler) : NULL;
    fputs(assembler ? assembler_messages(assembler) : "", stderr);
    return rom && (!map || save_output(command->map, map, strlen(map), error)) &&
           save_output(command->output, g_bytes_get_data(rom, NULL), g_bytes_get_size(rom), error);
}

static bool run(Command *command, char **arguments, GError **error)
{
    const unsigned count = g_strv_length(arguments);
    command->inputs = arguments + 2;
    if (count == 3 && command->output && g_str_equal(arguments[1], "compile"))
        return translate(command->inputs[0], command->output, error);
    if (count == 3 && g_str_equal(arguments[1], "check"))
        return check(command, error);
    if (count >= 3 && command->output && g_str_equal(arguments[1], "link"))
        return link_rom(command, error);
    g_set_error_literal(
        error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
        _("expected “compile -o FILE.s FILE.c”, “check FILE.s” or “link -o ROM FILE.s…”"));
    return false;
}

int main(int count, char **arguments)
{
    paths_bind_translations();
    Command command = {0};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &command.output, _("What to write"), _("FILE")},
        {"map", 'm', 0, G_OPTION_ARG_FILENAME, &command.map, _("Where to list the names and lines"),
         _("FILE")},
        {"include", 'I', 0, G_OPTION_ARG_FILENAME, &command.folder, _("Where included assembly is"),
         _("FOLDER")},
        {0},
    };
    g_autoptr(GOptionContext) options = g_option_context_new("compile|check|link FILE…");
    g_option_context_add_main_entries(options, entries, NULL);
    g_autoptr(GError) error = NULL;
    const bool is_done = g_option_context_parse(options, &count, &arguments, &error) &&
                         run(&command, arguments, &error);
    if (error)
        g_printerr("cartwright-tlcs900: %s\n", error->message);
    g_free(command.output);
    g_free(command.map);
    g_free(command.folder);
    return !is_done;
}
