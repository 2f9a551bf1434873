suites += [
  'import/cube',
  'import/glsl',
  'import/isf',
  'import/limits',
  'import/look_file',
  'import/reload',
  'import/shadertoy',
]
test_support += files('support.c')
