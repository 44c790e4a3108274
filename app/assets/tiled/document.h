/* Tiled's two formats behind one interface, which uses the words of the JSON one. A document keeps
 * all that it was read with, whether or not anything here understands it. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    DOCUMENT_MAX_DEPTH = 64,
};

typedef enum Children {
    CHILD_LAYERS,
    CHILD_TILESETS,
    CHILD_TILES,
    CHILD_OBJECTS,
    CHILD_PROPERTIES,
} Children;

typedef struct Dialect Dialect;

typedef struct Document {
    const Dialect *dialect;
    const char *path;
    void *root;
    void *state;
    GString *misread; /* what document_number() first found that was no number */
} Document;

struct Dialect {
    bool (*parse)(Document *document, const char *text, size_t size, GError **error);
    void (*clear)(Document *document);
    GString *(*print)(const Document *document);

    /* NULL if there is no such key. A layer's "data" is base64, or numbers parted by commas. */
    char *(*get)(void *node, const char *key);
    void (*set_text)(void *node, const char *key, const char *text);
    void (*set_number)(void *node, const char *key, double number);
    GPtrArray *(*list)(void *node, Children children);
    /* `type` is for a layer: "tilelayer" or "objectgroup". */
    void *(*add)(void *node, Children children, const char *type);
    void (*remove_object)(void *layer, void *object);
    /* The one object of a template file, or NULL. */
    void *(*template_object)(void *root);
};

extern const Dialect dialect_xml, dialect_json;

/* The content decides the format, whatever the file's name. `path` must outlive the document. */
bool document_parse(Document *document, GBytes *bytes, const char *path, GError **error);
void document_clear(Document *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Document, document_clear)

double document_number(const Document *document, void *node, const char *key, double otherwise);
/* Fails if any of the numbers that were asked for was something else. */
bool document_check_numbers(const Document *document, GError **error);
bool document_says(const Document *document, void *node, const char *key, const char *value);
/* The node of a custom property, in any letter case, or NULL. */
void *document_property(const Document *document, void *node, const char *name);

typedef struct LayerNode {
    void *node;
    bool is_visible;
    double x, y; /* its offset, with those of its groups */
} LayerNode;

/* The LayerNodes of one type, from the bottom up. */
GArray *document_layers(const Document *document, const char *type);
bool document_read_cells(const Document *document, void *layer, uint32_t *cells, uint32_t count,
                         GError **error);
/* In the encoding that the layer has. */
void document_write_cells(const Document *document, void *layer, const uint32_t *cells,
                          uint32_t width, uint32_t height);
