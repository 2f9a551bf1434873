suites += [
  'base/arithmetic', 'base/glsl',
  'base/text',
]
