#include "app/ui/documents/languages.h"

#include "app/project/paths.h"

static const struct {
    const char *suffix, *id;
} own[] = {
    {".c", "cartwright-c"},          {".h", "cartwright-c"},       {".s", "cartwright-assembly"},
    {".inc", "cartwright-assembly"}, {".test", "cartwright-test"},
};

static GtkSourceLanguageManager *get_manager(void)
{
    static GtkSourceLanguageManager *manager;
    if (!manager) {
        g_autofree char *folder = paths_shared("cartwright/languages");
        manager = gtk_source_language_manager_new();
        gtk_source_language_manager_append_search_path(manager, folder);
    }
    return manager;
}

/* A language's definition is parsed when a buffer first takes it, and kept while any has it. */
void languages_prepare(void)
{
    static GtkSourceBuffer *keeper;
    if (!keeper)
        keeper = gtk_source_buffer_new_with_language(languages_for_path(".c"));
}

GtkSourceLanguage *languages_for_path(const char *path)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        if (g_str_has_suffix(name, own[i].suffix))
            return gtk_source_language_manager_get_language(get_manager(), own[i].id);
    }
    return gtk_source_language_manager_guess_language(get_manager(), name, NULL);
}
