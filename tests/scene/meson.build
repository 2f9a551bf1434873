suites += [
  'scene/camera',
  'scene/curve',
  'scene/geometry',
  'scene/materials',
  'scene/motion',
  'scene/plain_data',
  'scene/walk',
]
