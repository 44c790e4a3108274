/* TMJ and TSJ. A node is a JsonObject. */
#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <math.h>
#include <string.h>

#include "app/assets/tiled/document.h"

/* JsonGenerator would give each cell a line of its own. So cells are printed as one string that
 * starts with this, and its quotes then become brackets. It is not UTF-8, so no file has it. */
#define CELLS_MARK "\xFF\xFE"

static const char *const child_names[] = {
    [CHILD_LAYERS] = "layers",   [CHILD_TILESETS] = "tilesets",     [CHILD_TILES] = "tiles",
    [CHILD_OBJECTS] = "objects", [CHILD_PROPERTIES] = "properties",
};

/* The parser recurses without a limit. */
static bool is_shallow(const char *text, size_t size)
{
    int depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < size && depth <= DOCUMENT_MAX_DEPTH; i++) {
        if (in_string && text[i] == '\\')
            i++;
        else if (text[i] == '"')
            in_string = !in_string;
        else if (!in_string)
            depth += (text[i] == '[' || text[i] == '{') - (text[i] == ']' || text[i] == '}');
    }
    return depth <= DOCUMENT_MAX_DEPTH;
}

static bool parse(Document *document, const char *text, size_t size, GError **error)
{
    JsonParser *parser = document->state = json_parser_new();
    if (!is_shallow(text, size)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("it nests too deeply"));
        return false;
    }
    if (!json_parser_load_from_data(parser, text, (gssize)size, error))
        return false;
    JsonNode *root = json_parser_get_root(parser);
    document->root = root && JSON_NODE_HOLDS_OBJECT(root) ? json_node_get_object(root) : NULL;
    if (!document->root)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _("it is empty"));
    return document->root;
}

static void clear(Document *document)
{
    g_object_unref(document->state);
}

static JsonArray *find_array(JsonObject *object, const char *key)
{
    JsonNode *node = json_object_get_member(object, key);
    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

static char *get(void *node, const char *key)
{
    JsonNode *value = json_object_get_member(node, key);
    if (!value || JSON_NODE_HOLDS_NULL(value))
        return NULL;
    if (json_node_get_value_type(value) == G_TYPE_STRING)
        return json_node_dup_string(value);
    char *text = json_to_string(value, false);
    return JSON_NODE_HOLDS_ARRAY(value) ? g_strstrip(g_strdelimit(text, "[]", ' ')) : text;
}

static void set_text(void *node, const char *key, const char *text)
{
    g_autofree char *encoding = get(node, "encoding");
    const bool is_list = g_str_equal(key, "data") && g_strcmp0(encoding, "base64") != 0;
    g_autofree char *list = is_list ? g_strconcat(CELLS_MARK, text, NULL) : NULL;
    json_object_set_string_member(node, key, list ? g_strdelimit(list, "\n", ' ') : text);
}

static void set_number(void *node, const char *key, double number)
{
    if (number == floor(number))
        json_object_set_int_member(node, key, (gint64)number);
    else
        json_object_set_double_member(node, key, number);
}

static GString *print(const Document *document)
{
    g_autoptr(GArray) layers = document_layers(document, "tilelayer");
    for (unsigned i = 0; i < layers->len; i++) {
        JsonObject *layer = g_array_index(layers, LayerNode, i).node;
        g_autofree char *cells = find_array(layer, "data") ? get(layer, "data") : NULL;
        if (cells)
            set_text(layer, "data", cells);
    }
    g_autofree char *text = json_to_string(json_parser_get_root(document->state), true);
    GString *out = g_string_new(NULL);
    const char *rest = text;
    for (const char *mark; (mark = strstr(rest, "\"" CELLS_MARK));) {
        const char *cells = mark + strlen("\"" CELLS_MARK);
        const size_t length = strcspn(cells, "\"");
        g_string_append_len(out, rest, mark - rest);
        g_string_append_printf(out, "[%.*s]", (int)length, cells);
        rest = cells + length + 1;
    }
    g_string_append_printf(out, "%s\n", rest);
    return out;
}

static GPtrArray *list(void *node, Children children)
{
    JsonArray *array = find_array(node, child_names[children]);
    GPtrArray *found = g_ptr_array_new();
    for (unsigned i = 0; array && i < json_array_get_length(array); i++) {
        if (JSON_NODE_HOLDS_OBJECT(json_array_get_element(array, i)))
            g_ptr_array_add(found, json_array_get_object_element(array, i));
    }
    return found;
}

static void *add(void *node, Children children, const char *type)
{
    if (!find_array(node, child_names[children]))
        json_object_set_array_member(node, child_names[children], json_array_new());
    JsonObject *child = json_object_new();
    json_array_add_object_element(find_array(node, child_names[children]), child);
    if (type) {
        json_object_set_string_member(child, "type", type);
        json_object_set_int_member(child, "opacity", 1);
    }
    if (type || children == CHILD_OBJECTS)
        json_object_set_boolean_member(child, "visible", true);
    return child;
}

static void remove_object(void *layer, void *object)
{
    JsonArray *array = find_array(layer, child_names[CHILD_OBJECTS]);
    for (unsigned i = 0; i < json_array_get_length(array); i++) {
        JsonNode *node = json_array_get_element(array, i);
        if (JSON_NODE_HOLDS_OBJECT(node) && json_node_get_object(node) == object) {
            json_array_remove_element(array, i);
            return;
        }
    }
}

static void *template_object(void *root)
{
    JsonNode *node = json_object_get_member(root, "object");
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

const Dialect dialect_json = {parse,      clear, print, get,           set_text,
                              set_number, list,  add,   remove_object, template_object};
