engine_sources += files(
  'arithmetic.c',
  'basics.c',
  'braces.c',
  'encoding.c',
  'fail.c',
  'glsl.c',
  'id.c',
  'list.c',
  'path.c',
  'spelling.c',
  'text.c',
)
