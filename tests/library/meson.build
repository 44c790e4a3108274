support_sources += files('program.c')

test_programs += {
  'chains': {'sources': files('chains.c'), 'suite': 'library'},
  'cycles': {'sources': files('cycles.c', 'figures.c'), 'suite': 'library'},
  'ngpc-library': {'sources': files('ngpc.c'), 'suite': 'library'},
  'numbers': {'sources': files('numbers.c'), 'suite': 'library'},
  'pools': {'sources': files('pools.c'), 'suite': 'library'},
  'sound': {'sources': files('sound.c'), 'suite': 'library'},
  'maps': {'sources': files('maps.c'), 'suite': 'library'},
  'saves': {'sources': files('saves.c'), 'suite': 'library'},
  'scrolling': {'sources': files('scrolling.c'), 'suite': 'library'},
  'sizes': {'sources': files('sizes.c', 'figures.c'), 'suite': 'library'},
  'snes-library': {'sources': files('snes.c'), 'suite': 'library'},
  'sprites': {'sources': files('sprites.c'), 'suite': 'library'},
  'tini-contract': {'sources': files('tini/contract.c', 'tini/easel.c'), 'suite': 'library'},
  'tini-drawing': {'sources': files('tini/drawing.c', 'tini/easel.c'), 'suite': 'library'},
  'video': {'sources': files('video.c'), 'suite': 'library'},
}
