# The assembler needs no LLVM, so the tests can call it. Only the program has the generator.
tlcs900_assembler = files(
  'assembler/encode.c',
  'assembler/items.c',
  'assembler/map.c',
  'assembler/parser.c',
  'assembler/place.c',
  'assembler/read.c',
)
tlcs900_sources = files(
  'generator/allocate.c',
  'generator/arrange.c',
  'generator/code.c',
  'generator/demand.c',
  'generator/frame.c',
  'generator/generate.c',
  'generator/graph.c',
  'generator/homes.c',
  'generator/liveness.c',
  'generator/select.c',
  'generator/select_arithmetic.c',
  'generator/select_assembly.c',
  'generator/select_calls.c',
  'generator/select_flow.c',
  'generator/select_remarks.c',
  'generator/shorten.c',
  'generator/spill.c',
  'generator/values.c',
  'generator/write.c',
  'generator/write_data.c',
  'main.c',
)

workbench_sources += tlcs900_assembler
workbench_sources += custom_target(
  input: [llvm_sources, tlcs900_assembler, tlcs900_sources, 'dialect.h', files('../llvm/dialect.h', '../locals/notes.c')],
  output: 'digest.h',
  command: [files('../digest.sh'), '@INPUT@'],
  capture: true,
)
