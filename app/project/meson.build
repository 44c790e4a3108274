workbench_sources += files(
  'debug_file.c',
  'file_name.c',
  'folder.c',
  'key_file.c',
  'key_groups.c',
  'manifest.c',
  'options.c',
  'paths.c',
  'project.c',
  'text_file.c',
)
