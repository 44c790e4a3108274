# libclang is loaded when it is first needed, so the build takes only its header and its path.
llvm = get_option('llvm')
workbench_dependencies += [
  dependency('gmodule-no-export-2.0', include_type: 'system'),
  declare_dependency(compile_args: [
    '-isystem' + llvm / 'include',
    '-DLIBCLANG_PATH="@0@"'.format(llvm / 'lib/libclang.so.1'),
    '-DCLANG_PATH="@0@"'.format(llvm / 'bin/clang'),
  ]),
]

# What decides the content of a unit. Cache keys hold a digest of them.
unit_sources = files(
  'assemble.c',
  'assembly.c',
  'backends/cc65.c',
  'backends/clang.c',
  'backends/sdcc.c',
  'compile.c',
  'debug_info_types.c',
  'language/arithmetic.c',
  'language/bit_fields.c',
  'language/c89.c',
  'language/cc65_faults.c',
  'language/constants.c',
  'language/conversions.c',
  'language/dialect.c',
  'language/expressions.c',
  'language/facts.c',
  'language/initialisers.c',
  'language/nesting.c',
  'language/sdcc_dialect.c',
  'language/slices.c',
  'language/source.c',
  'language/structs.c',
  'language/syntax.c',
  'locals/cc65_locals.c',
  'locals/notes.c',
  'messages.c',
  'paragraphs.c',
  'unit.c',
)
workbench_sources += custom_target(
  input: [unit_sources, 'unit.h'],
  output: 'toolchain_digest.h',
  command: [files('digest.sh'), '@INPUT@'],
  capture: true,
)

workbench_sources += unit_sources + files(
  'backend.c',
  'backends/appletini.c',
  'backends/gb.c',
  'backends/ld65.c',
  'backends/nes.c',
  'backends/ngpc.c',
  'backends/prodos.c',
  'backends/snes.c',
  'build.c',
  'cache.c',
  'clang.c',
  'debug_info.c',
  'debug_info_map.c',
  'diagnostic.c',
  'export.c',
  'inputs.c',
  'link/layout.c',
  'link/link.c',
  'link/movable.c',
  'link/program.c',
  'link/report.c',
  'link/writer.c',
  'module.c',
  'target.c',
  'workshop.c',
)

subdir('llvm')
subdir('sm83')
subdir('tlcs900')
