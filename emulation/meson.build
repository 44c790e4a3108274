emulation_sources = files(
  'consoles.c',
  'cpu/tlcs900_disassembly.c',
  'cpu/tlcs900_instructions.c',
  'file.c',
  'inspect.c',
  'machine.c',
  'synth.c',
  'tile.c',
)
subdir('appletini')
subdir('gb')
subdir('nes')
subdir('ngpc')
subdir('snes')

# libFuzzer learns little from the cores' comparisons, and tracing them halves its speed.
is_fuzzed = '-fsanitize=fuzzer-no-link' in get_option('c_args')
emulation = declare_dependency(
  link_with: static_library('emulation', emulation_sources,
    c_args: is_fuzzed ? '-fno-sanitize-coverage=trace-cmp' : [],
    include_directories: root, dependencies: [gio, maths]),
  include_directories: root,
  dependencies: [gio, maths],
)

subdir('debug')
