#include "app/assets/tiled/document.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "app/assets/values.h"
#include "emulation/file.h"

enum {
    MAX_NUMBER = 1 << 29, /* so that a few can be added up */
};

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); /* as Tiled stores cells */

bool document_parse(Document *document, GBytes *bytes, const char *path, GError **error)
{
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size);
    if (size >= 3 && memcmp(text, BYTE_ORDER_MARK, 3) == 0)
        text += 3, size -= 3;
    while (size && g_ascii_isspace(*text))
        text++, size--;
    if (size && memchr(text, '\0', size))
        return file_refuse(path, error, _("this is not UTF-8 text; save the file as UTF-8"));
    if (!size || (*text != '<' && *text != '{'))
        return file_refuse(path, error, _("this is not one of Tiled's files"));
    *document = (Document){*text == '<' ? &dialect_xml : &dialect_json, path, NULL, NULL,
                           g_string_new(NULL)};
    g_autoptr(GError) cause = NULL;
    return document->dialect->parse(document, text, size, &cause) ||
           file_refuse(path, error, "%s", cause->message);
}

void document_clear(Document *document)
{
    if (!document->dialect)
        return;
    document->dialect->clear(document);
    g_string_free(document->misread, true);
}

double document_number(const Document *document, void *node, const char *key, double otherwise)
{
    g_autofree char *text = node ? document->dialect->get(node, key) : NULL;
    bool truth;
    if (text && value_read_boolean(text, &truth))
        return truth;
    if (!text || !*g_strstrip(text))
        return otherwise;
    char *end;
    const double number = g_ascii_strtod(text, &end);
    if ((*end || isnan(number)) && document->misread->len == 0)
        g_string_printf(document->misread, _("“%s” must be a number, not “%s”"), key, text);
    return isnan(number) ? otherwise : CLAMP(number, -MAX_NUMBER, MAX_NUMBER);
}

bool document_check_numbers(const Document *document, GError **error)
{
    return document->misread->len == 0 ||
           file_refuse(document->path, error, "%s", document->misread->str);
}

bool document_says(const Document *document, void *node, const char *key, const char *value)
{
    g_autofree char *text = document->dialect->get(node, key);
    return g_ascii_strcasecmp(text ? text : "", value) == 0;
}

void *document_property(const Document *document, void *node, const char *name)
{
    g_autoptr(GPtrArray) properties = document->dialect->list(node, CHILD_PROPERTIES);
    for (unsigned i = 0; i < properties->len; i++) {
        if (document_says(document, properties->pdata[i], "name", name))
            return properties->pdata[i];
    }
    return NULL;
}

static void gather_layers(const Document *document, LayerNode group, const char *type, GArray *all)
{
    g_autoptr(GPtrArray) nodes = document->dialect->list(group.node, CHILD_LAYERS);
    for (unsigned i = 0; i < nodes->len; i++) {
        void *node = nodes->pdata[i];
        const LayerNode layer = {
            node, group.is_visible && document_number(document, node, "visible", 1) != 0,
            group.x + document_number(document, node, "offsetx", 0),
            group.y + document_number(document, node, "offsety", 0)};
        if (document_says(document, node, "type", type))
            g_array_append_val(all, layer);
        else
            gather_layers(document, layer, type, all);
    }
}

GArray *document_layers(const Document *document, const char *type)
{
    GArray *all = g_array_new(false, false, sizeof(LayerNode));
    gather_layers(document, (LayerNode){document->root, true, 0, 0}, type, all);
    return all;
}

/* ---- Cells ---- */

static bool read_list(const char *text, uint32_t *cells, uint32_t count)
{
    static const char separators[] = ", \t\r\n";
    for (uint32_t i = 0; i < count; i++) {
        text += strspn(text, separators);
        uint64_t cell = 0;
        const char *start = text;
        for (; g_ascii_isdigit(*text) && cell <= G_MAXUINT32; text++)
            cell = cell * 10 + (*text - '0');
        if (text == start || cell > G_MAXUINT32)
            return false;
        cells[i] = cell;
        if (*text == '.') /* as scripts write whole numbers */
            text += 1 + strspn(text + 1, "0");
        if (!strchr(separators, *text))
            return false;
    }
    return !text[strspn(text, separators)];
}

/* The number of bytes that it wrote, or 0 if they did not fit or it failed. */
static size_t pass_through(GConverter *converter, const void *in, size_t size, void *out,
                           size_t capacity)
{
    gsize read, written;
    const GConverterResult result = g_converter_convert(
        converter, in, size, out, capacity, G_CONVERTER_INPUT_AT_END, &read, &written, NULL);
    g_object_unref(converter);
    return result == G_CONVERTER_FINISHED ? written : 0;
}

static GZlibCompressorFormat zlib_format(const Document *document, void *layer)
{
    return document_says(document, layer, "compression", "gzip") ? G_ZLIB_COMPRESSOR_FORMAT_GZIP
                                                                 : G_ZLIB_COMPRESSOR_FORMAT_ZLIB;
}

static bool read_base64(const Document *document, void *layer, const char *text, void *cells,
                        size_t size)
{
    gsize packed_size;
    g_autofree uint8_t *packed = g_base64_decode(text, &packed_size);
    if (!document_says(document, layer, "compression", ""))
        return pass_through(G_CONVERTER(g_zlib_decompressor_new(zlib_format(document, layer))),
                            packed, packed_size, cells, size) == size;
    if (packed_size == size)
        memcpy(cells, packed, size);
    return packed_size == size;
}

bool document_read_cells(const Document *document, void *layer, uint32_t *cells, uint32_t count,
                         GError **error)
{
    g_autofree char *text = document->dialect->get(layer, "data");
    g_autofree char *name = document->dialect->get(layer, "name");
    if (document_says(document, layer, "compression", "zstd"))
        return file_refuse(document->path, error,
                           _("Zstandard layers cannot be read; in Tiled's map properties, choose "
                             "CSV, zlib or gzip"));
    if (text && (document_says(document, layer, "encoding", "base64")
                     ? read_base64(document, layer, text, cells, count * sizeof *cells)
                     : read_list(text, cells, count)))
        return true;
    return file_refuse(document->path, error,
                       _("the layer “%s” does not hold %u cells, each a whole number"),
                       name ? name : "", count);
}

static char *write_base64(const Document *document, void *layer, const void *cells, size_t size)
{
    if (document_says(document, layer, "compression", ""))
        return g_base64_encode(cells, size);
    const size_t capacity = size + size / 8 + 128;
    g_autofree uint8_t *packed = g_malloc(capacity);
    GConverter *packer = G_CONVERTER(g_zlib_compressor_new(zlib_format(document, layer), -1));
    return g_base64_encode(packed, pass_through(packer, cells, size, packed, capacity));
}

static char *write_list(const uint32_t *cells, uint32_t width, uint32_t count)
{
    GString *text = g_string_new("\n");
    for (uint32_t i = 0; i < count; i++) {
        char digits[16];
        g_string_append_len(text, digits, g_snprintf(digits, sizeof digits, "%u", cells[i]));
        g_string_append(text, i + 1 == count ? "\n" : (i + 1) % width ? "," : ",\n");
    }
    return g_string_free(text, false);
}

void document_write_cells(const Document *document, void *layer, const uint32_t *cells,
                          uint32_t width, uint32_t height)
{
    const uint32_t count = width * height;
    g_autofree char *text = document_says(document, layer, "encoding", "base64")
                                ? write_base64(document, layer, cells, count * sizeof *cells)
                                : write_list(cells, width, count);
    document->dialect->set_number(layer, "width", width);
    document->dialect->set_number(layer, "height", height);
    document->dialect->set_text(layer, "data", text);
}
