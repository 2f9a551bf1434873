suites += [
  'system/files',
  'system/thread',
]
