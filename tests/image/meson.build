suites += [
  'image/color_tags',
  'image/exr',
  'image/exr_layers',
  'image/formats',
  'image/heif',
  'image/load',
  'image/png_write',
  'image/planes',
  'image/round_trip',
  'image/tiff',
  'image/writer',
]
test_support += files('makers.c', 'support.c', 'tools.c')
