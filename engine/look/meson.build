engine_sources += files(
  'animation.c',
  'formula.c',
  'keys.c',
  'look.c',
  'read.c',
  'write.c',
)
