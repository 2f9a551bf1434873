engine_sources += files(
  'clock.c',
  'date.c',
  'folder.c',
  'input.c',
  'library.c',
  'output.c',
  'process.c',
  'thread.c',
)
engine_deps += [dependency('threads'), cc.find_library('dl')]
