#include "tests/window/large_project.h"

#include "app/project/folder.h"
#include "app/project/project.h"
#include "tests/window/sandbox.h"

enum {
    COPIES = 10,
    ASSET_COPIES = 8, /* ten would be more assets than a project may have */
};

static void add_assets(GKeyFile *settings, int copy)
{
    g_auto(GStrv) groups = g_key_file_get_groups(settings, NULL);
    for (char **group = groups; *group; group++) {
        if (!g_str_has_prefix(*group, "asset ") || strstr(*group, "_copy"))
            continue;
        g_autofree char *name = g_strdup_printf("%s_copy%d", *group, copy);
        g_auto(GStrv) keys = g_key_file_get_keys(settings, *group, NULL, NULL);
        for (char **key = keys; *key; key++) {
            g_autofree char *value = g_key_file_get_value(settings, *group, *key, NULL);
            if (!g_str_equal(*key, "bank"))
                g_key_file_set_value(settings, name, *key, value);
        }
    }
}

/* Matches the name of each function and variable that the game's files share. */
static GRegex *match_shared_names(const char *folder, char *const *files)
{
    g_autoptr(GRegex) declared = g_regex_new(
        "(?:^(?!static|typedef)\\w[^(=;{,\\n]*?|\\G,) \\**(\\w+)(?:\\[\\w*\\])*(?= ?[(,;=])",
        G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GString) names = g_string_new("\\b(main");
    for (; *files; files++) {
        g_autofree char *path = g_build_filename(folder, *files, NULL);
        g_autofree char *text = sandbox_read(path);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(declared, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 1);
            g_string_append_printf(names, "|%s", name);
        }
    }
    return g_regex_new(g_string_append(names, ")\\b(?!\\.h)")->str, 0, 0, NULL);
}

static void add_code(Scratch *home, const char *sample)
{
    g_autofree char *folder = g_build_filename(sample, "src", NULL);
    g_auto(GStrv) files = folder_list(folder, NULL);
    g_autoptr(GRegex) names = match_shared_names(folder, files);
    for (int copy = 1; copy < COPIES; copy++) {
        for (char **file = files; *file; file++) {
            g_autofree char *path = g_build_filename(folder, *file, NULL);
            g_autofree char *text = sandbox_read(path);
            g_autofree char *new_name = g_strdup_printf("\\1_%d", copy);
            g_autofree char *renamed = g_regex_replace(names, text, -1, 0, new_name, 0, NULL);
            g_autofree char *place = g_strdup_printf("large/src/copy%d/%s", copy, *file);
            scratch_write(home, place, renamed);
        }
    }
}

char *large_project_make(Scratch *home, const char *sample)
{
    g_autoptr(Project) original = project_open(sample, NULL);
    g_autoptr(Project) project = project_copy(original, scratch_path(home, "large"), NULL);
    const char *path = scratch_path(home, "large/" PROJECT_FILE);
    g_autoptr(GKeyFile) settings = g_key_file_new();
    g_assert_true(g_key_file_load_from_file(settings, path, 0, NULL));
    for (int copy = 1; copy < ASSET_COPIES; copy++)
        add_assets(settings, copy);
    add_code(home, sample);
    g_assert_true(g_key_file_save_to_file(settings, path, NULL));
    return g_strdup(project_folder(project));
}
