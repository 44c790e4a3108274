# Each folder lists its programs in `test_programs`, as name: {sources, suite, ...}.
# They are all built here, one level below the build root, so that they find ../share.
test_programs = {}
support_sources = []
foreach folder : ['support', 'emulation', 'conformance', 'debug', 'toolchain', 'assist', 'builder', 'easel', 'library', 'cli']
  subdir(folder)
endforeach
subdir('assets')
subdir('sound')
subdir('fuzz')
if get_option('window')
  subdir('window')
  subdir('panels')
endif

libretro_folder = '/usr/lib' / run_command(cc, '-print-multiarch', check: true).stdout().strip() / 'libretro'
support = static_library('support', support_sources, dependencies: workbench,
  c_args: '-DLIBRETRO_FOLDER="@0@"'.format(libretro_folder))

test_environment = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'CARTWRIGHT_TEST_ROMS': get_option('test_roms'),
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
})

foreach name, program : test_programs
  runner = executable('test-' + name, program['sources'], link_with: support,
    dependencies: [workbench, program.get('dependencies', [])], override_options: 'optimization=1')
  if name == 'window-sound'
    benchmark('live', runner, args: ['-m', 'perf'], env: test_environment, depends: product,
      timeout: 0, verbose: true)
  endif
  test(name,
    runner,
    suite: program['suite'],
    args: program.get('args', []),
    priority: program.get('priority', 0),
    env: test_environment,
    protocol: 'tap',
    is_parallel: program.get('parallel', true),
    depends: product,
    timeout: 600,
  )
endforeach

executable('fuzzer', libfuzzer_sources, link_with: support, dependencies: [workbench, fuzz_subject],
  link_args: '-fsanitize=fuzzer', build_by_default: false)

subdir('bench')

if get_option('window')
  foreach name : ['painting', 'tour']
    benchmark(name,
      executable('benchmark-' + name, 'window/benchmark_@0@.c'.format(name), link_with: support,
        dependencies: window_tests),
      env: test_environment,
      depends: product,
      timeout: 0,
      verbose: true,
    )
  endforeach
  benchmark('panels',
    executable('benchmark-panels', panels_benchmark_sources, link_with: support,
      dependencies: window_tests),
    args: meson.project_source_root() / 'samples/games/prism',
    env: test_environment,
    depends: product,
    timeout: 0,
    verbose: true,
  )
endif

benchmark('probes',
  executable('bench-probes', 'bench/probes.c', debuggee, link_with: support,
    dependencies: workbench),
  depends: prebuilt_library,
  env: test_environment,
  timeout: 0,
  verbose: true,
)

benchmark('history',
  executable('bench-history', 'bench/history.c', traveller, link_with: support,
    dependencies: workbench),
  depends: prebuilt_library,
  env: test_environment,
  timeout: 0,
  verbose: true,
)

benchmark('appletini',
  executable('bench-appletini', 'bench/appletini.c', link_with: support, dependencies: workbench),
  depends: prebuilt_library,
  env: test_environment,
  timeout: 0,
  verbose: true,
)
