support_sources += files(
  'boot_disk.c',
  'cli.c',
  'collection.c',
  'equivalence.c',
  'hardship.c',
  'machines.c',
  'mednafen.c',
  'peer.c',
  'scratch.c',
  'single_step.c',
)
