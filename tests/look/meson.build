suites += [
  'look/animation',
  'look/text',
]
