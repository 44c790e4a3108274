fuzz_sources = files(
  'asset_targets.c',
  'disk_targets.c',
  'file_targets.c',
  'fuzz.c',
  'machine_targets.c',
  'ngpc_targets.c',
  '../emulation/ngpc_program.c',
  'snes_targets.c',
  'state_targets.c',
  'symbol_targets.c',
)
fuzz_subject = declare_dependency(dependencies: dependency('zlib'),
  compile_args: '-DFUZZ_SUBJECT="@0@"'.format(meson.current_source_dir() / 'programs/subject.c'))
libfuzzer_sources = fuzz_sources + files('libfuzzer.c')

test_programs += {
  'fuzz': {'sources': fuzz_sources + files('quick.c'), 'suite': 'fuzz', 'dependencies': fuzz_subject},
}
