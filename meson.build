project('cartwright', 'c',
  version: '0.1.0',
  license: ['MIT', 'MIT-0'],
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
app_id = 'org.cartwright.Cartwright'

add_project_arguments(
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wshadow',
  '-Wvla',
  '-DAPP_ID="@0@"'.format(app_id),
  '-DAPP_VERSION="@0@"'.format(meson.project_version()),
  '-DGETTEXT_PACKAGE="cartwright"',
  get_option('b_sanitize') == 'none' ? [] : '-DSANITIZED',
  language: 'c',
)

root = include_directories('.')
gio = dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system')
json = dependency('json-glib-1.0', include_type: 'system')
png = dependency('libpng', include_type: 'system')
maths = cc.find_library('m')

# The programs find their data at ../share from where they stand. The build tree has the same
# shape as an installation, so one rule serves both.
data_dir = get_option('datadir') / 'cartwright'
build_data_dir = meson.project_build_root() / 'share/cartwright'
run_command('mkdir', '-p', build_data_dir, check: true)
foreach folder : ['library', 'samples']
  run_command('ln', '-sfn', meson.project_source_root() / folder, build_data_dir / folder,
    check: true)
  install_subdir(folder, install_dir: data_dir)
endforeach

# What an installation needs, without the tests.
product = []

subdir('emulation')
if get_option('window')
  subdir('resources')
  subdir('panels')
endif
subdir('app')
subdir('po')
subdir('tests')

alias_target('product', product)
