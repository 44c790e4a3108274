workbench_sources = []
workbench_dependencies = [debug]
subdir('assets')
subdir('assist')
subdir('builder')
subdir('play')
subdir('project')
subdir('toolchain')

# Everything that the window and the command line share.
workbench = declare_dependency(
  link_with: static_library('workbench', workbench_sources, dependencies: workbench_dependencies),
  dependencies: workbench_dependencies,
)

# The build finds these at ../libexec/cartwright, in the build tree as in an installation.
translator = static_library('translator', llvm_sources, dependencies: workbench)
compilers = []
foreach name, sources : {'sm83': sm83_sources, 'tlcs900': tlcs900_sources}
  compilers += executable('cartwright-' + name, sources, dependencies: [workbench, libllvm],
    link_whole: translator, install: true, install_dir: 'libexec/cartwright')
endforeach
run_command('mkdir', '-p', meson.project_build_root() / 'libexec', check: true)
run_command('ln', '-sfn', '../app', meson.project_build_root() / 'libexec/cartwright', check: true)
product += compilers

# Found in ../libexec. It goes no deeper, since it must itself find ../share.
product += executable('cartwright-builder', 'builder/main.c', dependencies: workbench,
  install: true, install_dir: 'libexec')
run_command('ln', '-sfn', '../app/cartwright-builder',
  meson.project_build_root() / 'libexec/cartwright-builder', check: true)

# The library, compiled for the default options. The step is quick when nothing has changed.
prebuild = executable('prebuild', 'toolchain/prebuild.c', dependencies: workbench)
prebuilt_library = custom_target('library',
  output: 'library.log',
  command: [prebuild, 'library'],
  depends: compilers,
  capture: true,
  build_always_stale: true,
  build_by_default: true,
)
run_command('mkdir', '-p', build_data_dir / 'prebuilt/library', check: true)
install_subdir(build_data_dir / 'prebuilt', install_dir: data_dir)
product += prebuilt_library

if get_option('window')
  # A sample that has changed since only takes longer to start, so this need not follow them.
  product += custom_target('samples', output: 'samples.log', command: [prebuild, 'samples'],
    depends: compilers, capture: true, build_by_default: true)

  subdir('ui')
  cartwright = executable('cartwright', 'ui/main.c', dependencies: ui, link_depends: schemas,
    install: true)
  product += cartwright
endif

# The programs are defined here, one level below the build root, so that they find ../share.
subdir('cli')
cli = executable('cartwright-cli', cli_sources, dependencies: workbench, install: true)
product += cli
