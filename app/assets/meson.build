subdir('sound')

# What decides the bytes of a converted asset. Cache keys hold a digest of it.
converter_sources = files(
  'art/colour_sets.c',
  'art/colouring.c',
  'art/colouring_by_appearance.c',
  'art/colouring_by_index.c',
  'art/shades.c',
  'art/surface.c',
  'art/tiling.c',
  'colour.c',
  'compress.c',
  'conversion.c',
  'convert/art.c',
  'convert/font.c',
  'convert/map.c',
  'convert/map_drawing.c',
  'convert/picture.c',
  'convert/plain.c',
  'convert/sprite.c',
  'convert/surface_art.c',
  'palette_set.c',
  'pixmap.c',
  'png_codec.c',
  'sprite_sheet.c',
  'tiled/document.c',
  'tiled/json.c',
  'tiled/map.c',
  'tiled/read.c',
  'tiled/xml.c',
  'values.c',
  'video_format.c',
)
workbench_sources += custom_target(
  input: [converter_sources, sound_sources],
  output: 'converter_digest.h',
  command: [files('../toolchain/digest.sh'), '@INPUT@'],
  capture: true,
)

workbench_sources += converter_sources + files(
  'asset_build.c',
  'fault.c',
  'header.c',
  'kind.c',
  'sources.c',
  'table.c',
  'table_edits.c',
  'tiled/write.c',
  'unread_keys.c',
)
workbench_dependencies += [json, png, maths]
