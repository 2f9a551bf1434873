engine_sources += files(
  'basics.c',
  'encoding.c',
  'fail.c',
  'glsl.c',
  'id.c',
  'list.c',
  'path.c',
  'text.c',
)
