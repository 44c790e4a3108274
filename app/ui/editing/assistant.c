#include "app/ui/editing/assistant.h"

#include "app/ui/actions.h"
#include "app/ui/editing/code_help.h"
#include "app/ui/heap.h"
#include "app/ui/signals.h"

struct _CwAssistant {
    GObject parent_instance;
    CwDocuments *documents;
    CwMachineMenu *machine_menu;
    GActionMap *actions;
    char *project;
    GPtrArray *trail; /* TextPlace */
};

G_DEFINE_FINAL_TYPE(CwAssistant, cw_assistant, G_TYPE_OBJECT)

static GtkTextBuffer *buffer_of(CwDocument *document)
{
    return CW_IS_TEXT_DOCUMENT(document)
               ? GTK_TEXT_BUFFER(cw_text_document_buffer(CW_TEXT_DOCUMENT(document)))
               : NULL;
}

static TextPlace *place_at(CwDocument *document, const GtkTextIter *iter)
{
    return text_place_new(cw_document_path(document), (uint32_t)gtk_text_iter_get_line(iter) + 1,
                          (uint32_t)gtk_text_iter_get_line_index(iter) + 1);
}

/* ---- Questions ---- */

typedef struct Errand {
    const Question *question;
    Query *query; /* NULL if there is nothing to ask */
    GCancellable *cancellable;
    void *object, *answer;
} Errand;

static gboolean deliver(void *data)
{
    g_autofree Errand *errand = data;
    errand->question->done(errand->object,
                           g_cancellable_is_cancelled(errand->cancellable) ? NULL : errand->answer);
    g_clear_pointer(&errand->answer, errand->question->free_answer);
    g_clear_pointer(&errand->query, query_free);
    g_clear_object(&errand->cancellable);
    g_object_unref(errand->object);
    g_application_release(g_application_get_default());
    return G_SOURCE_REMOVE;
}

static void run_errand(void *data, void *unused G_GNUC_UNUSED)
{
    Errand *errand = data;
    if (errand->query && !g_cancellable_is_cancelled(errand->cancellable))
        errand->answer = errand->question->answer(errand->query);
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, errand, NULL);
    heap_trim_soon();
}

Query *cw_assistant_new_query(CwAssistant *self)
{
    if (!self->project)
        return NULL;
    Query *query = query_new(self->project, cw_machine_menu_target(self->machine_menu)->name, NULL);
    CwDocument *document = NULL;
    for (int i = 0; (document = cw_documents_nth(self->documents, i)); i++) {
        char *text = NULL;
        if (buffer_of(document))
            g_object_get(buffer_of(document), "text", &text, NULL);
        if (text)
            g_hash_table_insert(query->texts, g_strdup(cw_document_path(document)), text);
    }
    return query;
}

/* One thread answers them all, so that only one reading is in memory at a time. */
void cw_assistant_ask(CwAssistant *self, const Question *question, CwDocument *document,
                      const GtkTextIter *place, GCancellable *cancellable, void *object)
{
    static GThreadPool *thread;
    if (!thread)
        thread = g_thread_pool_new(run_errand, NULL, 1, false, NULL);
    Query *query = assist_reads(cw_document_path(document)) ? cw_assistant_new_query(self) : NULL;
    if (query)
        query->place = place_at(document, place);
    Errand *errand = g_new(Errand, 1);
    *errand = (Errand){question, query, cancellable ? g_object_ref(cancellable) : NULL,
                       g_object_ref(object), NULL};
    g_application_hold(g_application_get_default());
    g_thread_pool_push(thread, errand, NULL);
}

/* ---- Going and coming back ---- */

static void show_place(CwAssistant *self, const TextPlace *place)
{
    actions_enable(self->actions, "go-back", self->trail->len > 0);
    CwDocument *document = cw_documents_open(self->documents, place->path, place->line);
    if (buffer_of(document)) {
        GtkTextIter iter;
        cw_text_document_locate(CW_TEXT_DOCUMENT(document), place->line, place->column, &iter);
        gtk_text_buffer_place_cursor(buffer_of(document), &iter);
    }
}

void cw_assistant_go_to(CwAssistant *self, const TextPlace *place)
{
    CwDocument *document = cw_documents_current(self->documents);
    GtkTextBuffer *buffer = buffer_of(document);
    if (buffer) {
        GtkTextIter cursor;
        gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
        g_ptr_array_add(self->trail, place_at(document, &cursor));
    }
    show_place(self, place);
}

static void go_back(CwAssistant *self)
{
    g_autoptr(TextPlace) place = g_ptr_array_steal_index(self->trail, self->trail->len - 1);
    show_place(self, place);
}

/* ---- The editor in front ---- */

static CwCodeHelp *current_help(CwAssistant *self)
{
    GtkWidget *view = cw_documents_current_view(self->documents);
    if (!CW_IS_TEXT_EDITOR(view))
        return NULL;
    return cw_code_help_of(CW_TEXT_EDITOR(view), cw_documents_current(self->documents), self);
}

static void refresh(CwAssistant *self)
{
    CwCodeHelp *help = current_help(self);
    static const char *const actions[] = {"replace", "go-to-line", "go-to-definition", "describe"};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        actions_enable(self->actions, actions[i], help);
    if (help)
        cw_code_help_refresh(help);
}

static void go_to_definition(CwAssistant *self)
{
    cw_code_help_go_to_definition(current_help(self));
}

static void describe(CwAssistant *self)
{
    cw_code_help_describe(current_help(self));
}

static void pass_to_editor(CwAssistant *self, GVariant *parameter G_GNUC_UNUSED, GAction *action)
{
    g_autofree char *name = g_strconcat("editor.", g_action_get_name(action), NULL);
    gtk_widget_activate_action(cw_documents_current_view(self->documents), name, NULL);
}

/* ---- The object ---- */

CwAssistant *cw_assistant_new(CwDocuments *documents, CwMachineMenu *machine_menu,
                              GActionMap *actions)
{
    static const Action entries[] = {
        {.name = "replace", G_CALLBACK(pass_to_editor)},
        {.name = "go-to-line", G_CALLBACK(pass_to_editor)},
        {.name = "go-to-definition", G_CALLBACK(go_to_definition)},
        {.name = "go-back", G_CALLBACK(go_back)},
        {.name = "describe", G_CALLBACK(describe)},
        {0},
    };
    CwAssistant *self = g_object_new(CW_TYPE_ASSISTANT, NULL);
    self->documents = documents;
    self->machine_menu = machine_menu;
    self->actions = actions;
    actions_add(actions, entries, self);
    signals_connect(documents, "selected", refresh, self);
    signals_connect(machine_menu, "target-chosen", refresh, self);
    refresh(self);
    return self;
}

void cw_assistant_set_project(CwAssistant *self, const char *path)
{
    g_free(self->project);
    self->project = g_strdup(path);
    g_ptr_array_set_size(self->trail, 0);
    actions_enable(self->actions, "go-back", false);
}

static void cw_assistant_finalize(GObject *object)
{
    g_free(CW_ASSISTANT(object)->project);
    g_ptr_array_unref(CW_ASSISTANT(object)->trail);
    G_OBJECT_CLASS(cw_assistant_parent_class)->finalize(object);
}

static void cw_assistant_class_init(CwAssistantClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cw_assistant_finalize;
}

static void cw_assistant_init(CwAssistant *self)
{
    self->trail = g_ptr_array_new_with_free_func((GDestroyNotify)text_place_free);
}
