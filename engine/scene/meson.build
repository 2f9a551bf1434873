engine_sources += files(
  'camera.c',
  'curve.c',
  'geometry.c',
  'host.c',
  'lut.c',
  'material.c',
  'matrix.c',
  'motion.c',
  'scene.c',
  'shapes.c',
  'spectrum.c',
  'target.c',
  'value.c',
  'values.c',
  'view.c',
  'walk.c',
)
# Only its inline functions are used, so there is nothing to link.
engine_deps += dependency('cglm', include_type: 'system').partial_dependency(
  compile_args: true,
  includes: true,
)
