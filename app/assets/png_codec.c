#include "app/assets/png_codec.h"

#include <glib/gi18n.h>
#include <png.h>
#include <string.h>

#include "app/assets/values.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); /* a pixel's bytes are B, G, R, A */

/* What libpng's callbacks need: whom to blame, and the bytes that are still to be read. */
typedef struct Stream {
    const char *path;
    const uint8_t *next;
    size_t left;
    GError **error;
} Stream;

static void read_bytes(png_structp png, png_bytep out, size_t count)
{
    Stream *stream = png_get_io_ptr(png);
    if (count > stream->left)
        png_error(png, _("the file ends too soon"));
    memcpy(out, stream->next, count);
    stream->next += count;
    stream->left -= count;
}

static void fail(png_structp png, const char *message)
{
    const Stream *stream = png_get_error_ptr(png);
    file_refuse(stream->path, stream->error, _("cannot be read as a PNG: %s"), message);
    png_longjmp(png, 1);
}

static void ignore_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message)
{
}

static void read_rows(png_structp png, png_infop info, uint8_t *out, size_t stride)
{
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t y = 0; y < png_get_image_height(png, info); y++)
            png_read_row(png, out + y * stride, NULL);
    }
}

static void read_indexed(png_structp png, png_infop info, Pixmap *pixmap)
{
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int colour_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colours, &colour_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    pixmap->palette_size = colour_count;
    for (int i = 0; i < colour_count; i++)
        pixmap->palette[i] = (i < alpha_count ? alphas[i] : 0xFFU) << 24 | colours[i].red << 16 |
                             colours[i].green << 8 | colours[i].blue;

    const size_t count = pixmap_pixel_count(pixmap);
    pixmap->indices = g_malloc0(count);
    png_set_packing(png);
    read_rows(png, info, pixmap->indices, pixmap->width);
    for (size_t i = 0; i < count; i++) {
        if (pixmap->indices[i] >= colour_count)
            png_error(png, _("a pixel has a colour that is not in the palette"));
        pixmap->pixels[i] = pixmap->palette[pixmap->indices[i]];
    }
}

static void read_direct(png_structp png, png_infop info, Pixmap *pixmap)
{
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    png_set_bgr(png);
    read_rows(png, info, (uint8_t *)pixmap->pixels, pixmap->width * sizeof *pixmap->pixels);
}

static bool read_picture(png_structp png, png_infop info, Stream *stream, Pixmap *pixmap)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, stream, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    pixmap->width = png_get_image_width(png, info);
    pixmap->height = png_get_image_height(png, info);
    if (pixmap->width > PIXMAP_MAX_SIDE || pixmap->height > PIXMAP_MAX_SIDE)
        return file_refuse(pixmap->path, stream->error,
                           _("the picture is %u×%u pixels; the limit is %d on a side"),
                           pixmap->width, pixmap->height, PIXMAP_MAX_SIDE);
    pixmap->pixels = g_new0(uint32_t, pixmap_pixel_count(pixmap));
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        read_indexed(png, info, pixmap);
    else
        read_direct(png, info, pixmap);
    return true;
}

bool png_codec_read(Pixmap *pixmap, GBytes *bytes, GError **error)
{
    Stream stream = {pixmap->path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &stream, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    const bool is_read = read_picture(png, info, &stream, pixmap);
    png_destroy_read_struct(&png, &info, NULL);
    return is_read;
}

/* ---- Writing ---- */

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    g_byte_array_append(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(G_GNUC_UNUSED png_structp png)
{
}

/* Even the ancillary chunks that libpng knows are read as unknown, so that they stay as they are.
 * Of a damaged file, those before the damage are read. */
static void read_chunks(png_structp png, png_infop info, Stream *stream)
{
    if (setjmp(png_jmpbuf(png)))
        return;
    png_set_read_fn(png, stream, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_IF_SAFE, NULL, -1);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
}

/* libpng writes those that are marked safe to copy, and no others. */
static void copy_chunks(png_structp png, png_infop info, const Pixmap *pixmap)
{
    Stream stream = {pixmap->path, g_bytes_get_data(pixmap->original, NULL),
                     g_bytes_get_size(pixmap->original), NULL};
    png_structp old = png_create_read_struct(PNG_LIBPNG_VER_STRING, &stream, fail, ignore_warning);
    png_infop old_info = png_create_info_struct(old);
    read_chunks(old, old_info, &stream);
    png_unknown_chunkp chunks = NULL;
    const int count = png_get_unknown_chunks(old, old_info, &chunks);
    png_set_unknown_chunks(png, info, chunks, count);
    png_destroy_read_struct(&old, &old_info, NULL);
}

static void set_palette(png_structp png, png_infop info, const Pixmap *pixmap)
{
    png_color colours[PIXMAP_MAX_INDICES] = {0};
    png_byte alphas[PIXMAP_MAX_INDICES];
    int alpha_count = 0;
    for (int i = 0; i < (int)pixmap->palette_size; i++) {
        const uint32_t argb = pixmap->palette[i];
        colours[i] = (png_color){argb >> 16, argb >> 8, argb};
        alphas[i] = argb >> 24;
        alpha_count = alphas[i] == 0xFF ? alpha_count : i + 1;
    }
    png_set_PLTE(png, info, colours, (int)pixmap->palette_size);
    if (alpha_count)
        png_set_tRNS(png, info, alphas, alpha_count, NULL);
}

static int bit_depth(const Pixmap *pixmap)
{
    int depth = pixmap->indices ? 1 : 8;
    while (depth < 8 && 1U << depth < pixmap->palette_size)
        depth *= 2;
    return depth;
}

static bool write_picture(png_structp png, png_infop info, const Pixmap *pixmap)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, pixmap->width, pixmap->height, bit_depth(pixmap),
                 pixmap->indices ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (pixmap->indices)
        set_palette(png, info, pixmap);
    if (pixmap->original)
        copy_chunks(png, info, pixmap);
    png_write_info(png, info);
    png_set_packing(png);
    png_set_bgr(png);
    for (size_t y = 0; y < pixmap->height; y++)
        png_write_row(png, pixmap->indices ? pixmap->indices + y * pixmap->width
                                           : (const uint8_t *)(pixmap->pixels + y * pixmap->width));
    png_write_end(png, info);
    return true;
}

static void fail_to_write(png_structp png, const char *message)
{
    const Stream *stream = png_get_error_ptr(png);
    file_refuse(stream->path, stream->error, "%s", message);
    png_longjmp(png, 1);
}

GBytes *png_codec_write(const Pixmap *pixmap, GError **error)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    Stream stream = {pixmap->path, .error = error};
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, &stream, fail_to_write, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, write_bytes, flush_nothing);
    const bool is_written = write_picture(png, info, pixmap);
    png_destroy_write_struct(&png, &info);
    return is_written ? g_byte_array_free_to_bytes(g_steal_pointer(&out)) : NULL;
}
