suites += [
  'video/color',
  'video/damage',
  'video/footage',
  'video/sound',
  'video/timecode',
  'video/video_write',
]
test_support += files('support.c')
