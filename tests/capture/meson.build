suites += [
  'capture/export',
  'capture/export_contents',
  'capture/export_size',
  'capture/export_tiles',
  'capture/probe',
  'capture/recorder',
  'capture/screenshot',
  'capture/sequence',
]
test_support += files('support.c')
