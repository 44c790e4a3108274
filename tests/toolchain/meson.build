game_sources = files('game.c')
test_programs += {
  'project': {'sources': files('project.c'), 'suite': 'toolchain'},
  'language': {'sources': game_sources + files('language.c'), 'suite': 'toolchain'},
  'random': {
    'sources': game_sources + files('random/generator.c', 'random/model.c', 'random/random.c'),
    'suite': 'toolchain',
  },
  'differential': {
    'sources': game_sources + files('differential/differential.c', 'differential/interpreter.c',
      'differential/writer.c'),
    'dependencies': libllvm,
    'suite': 'toolchain',
  },
  'assembler': {'sources': files('tlcs900/assembler.c'), 'suite': 'toolchain'},
  'generator': {'sources': game_sources + files('tlcs900/generator.c'), 'suite': 'toolchain'},
  'sm83': {'sources': game_sources + files('sm83.c'), 'suite': 'toolchain'},
  'shapes': {'sources': game_sources + files('random/shapes.c'), 'suite': 'toolchain'},
  'appletini': {'sources': game_sources + files('appletini.c'), 'suite': 'toolchain'},
  'boards': {'sources': game_sources + files('boards.c'), 'suite': 'toolchain'},
  'mistakes': {'sources': game_sources + files('mistakes.c'), 'suite': 'toolchain'},
  'incremental': {'sources': game_sources + files('incremental.c'), 'suite': 'toolchain'},
}
