workbench_sources += files(
  'build_apart.c',
  'report.c',
)
