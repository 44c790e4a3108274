debuggee = files('debuggee.c')
stage = files('stage.c') + debuggee
traveller = files('traveller.c') + debuggee

test_programs += {
  'hardware-views': {'sources': files('test_hardware_views.c') + stage, 'suite': 'debug'},
  'appletini-views': {'sources': files('test_appletini_views.c') + traveller, 'suite': 'debug'},
  'wide-views': {'sources': files('test_wide_views.c', '../emulation/snes_program.c'), 'suite': 'debug'},
  'history': {'sources': files('test_history.c') + traveller, 'suite': 'debug'},
  'stored-states': {'sources': files('test_stored_states.c') + traveller, 'suite': 'debug'},
  'movies': {'sources': files('test_movies.c') + traveller, 'suite': 'debug'},
}
foreach name : ['symbols', 'expressions', 'profiling', 'hazards', 'library-views', 'locals', 'debugger']
  test_programs += {
    name: {'sources': files('test_' + name.underscorify() + '.c') + debuggee, 'suite': 'debug'},
  }
endforeach
