suites += [
  'system/files',
  'system/process',
  'system/thread',
]
test_programs += executable('echo-arguments', 'echo.c', dependencies: [afterglow_dep, engine_deps])
