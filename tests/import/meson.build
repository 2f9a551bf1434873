suites += [
  'import/cube',
  'import/glsl',
  'import/include',
  'import/isf',
  'import/layers',
  'import/limits',
  'import/look_file',
  'import/plain',
  'import/reload',
  'import/shadertoy',
  'import/solid',
  'import/tabs',
]
test_support += files('support.c')
