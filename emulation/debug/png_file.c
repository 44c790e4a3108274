#include "emulation/debug/png_file.h"

#include <png.h>

#include "emulation/refuse.h"

#define PIXEL_FORMAT (G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB)

/* NULL if any pixel is transparent. */
static uint8_t *drop_alpha(const uint32_t *pixels, size_t count)
{
    g_autofree uint8_t *rgb = g_malloc_n(count, 3);
    for (size_t i = 0; i < count; i++) {
        if (pixels[i] >> 24 != 0xFF)
            return NULL;
        rgb[3 * i] = pixels[i] >> 16;
        rgb[3 * i + 1] = pixels[i] >> 8;
        rgb[3 * i + 2] = pixels[i];
    }
    return g_steal_pointer(&rgb);
}

bool png_file_save(const char *path, const uint32_t *pixels, uint32_t width, uint32_t height,
                   GError **error)
{
    g_autofree uint8_t *rgb = drop_alpha(pixels, (size_t)width * height);
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = width,
        .height = height,
        .format = rgb ? PNG_FORMAT_RGB : PIXEL_FORMAT,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree char *encoded = g_malloc(size);
    if (!png_image_write_to_memory(&image, encoded, &size, false,
                                   rgb ? (const void *)rgb : (const void *)pixels, 0, NULL))
        return REFUSE(error, "%s: %s", path, image.message);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return g_file_replace_contents(file, encoded, size, NULL, false, G_FILE_CREATE_NONE, NULL, NULL,
                                   error);
}
