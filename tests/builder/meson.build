test_programs += {'builder': {'sources': files('builder.c'), 'suite': 'toolchain'}}
