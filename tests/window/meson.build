window_tests = declare_dependency(
  link_with: static_library('window-support', 'beacon.c', 'driver.c', 'large_project.c',
    'sandbox.c', 'stopwatch.c', 'tour.c',
    dependencies: ui_dependencies),
  dependencies: ui,
)

# All but the first need the keyboard focus, or run in real time.
foreach name : ['documents', 'access', 'assets', 'debugging', 'editing', 'player', 'playing', 'sound', 'timeline', 'working']
  test_programs += {
    'window-' + name: {
      'sources': files('test_@0@.c'.format(name)),
      'suite': 'window',
      'dependencies': window_tests,
      'parallel': name == 'documents',
    },
  }
endforeach

test_programs += {'desktop': {'sources': files('test_desktop.c'), 'suite': 'window'}}
