# What the two compilers of our own share. Only their programs link to LLVM.
llvm_sources = files(
  'data.c',
  'ir.c',
  'lower.c',
  'lower_intrinsics.c',
  'optimise.c',
  'ranges.c',
  'refuse.c',
  'translate.c',
  'variables.c',
)
libllvm = cc.find_library('LLVM', dirs: llvm / 'lib')
