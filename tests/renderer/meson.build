suites += [
  'renderer/bad_input',
  'renderer/draw_state',
  'renderer/encoding',
  'renderer/errors',
  'renderer/host',
  'renderer/host_callbacks',
  'renderer/model',
  'renderer/readback',
  'renderer/scene',
  'renderer/targets',
  'renderer/textures',
]
