engine_sources += files(
  'chain.c',
  'composite.c',
  'crop.c',
  'depth.c',
  'draw.c',
  'effect.c',
  'fuse.c',
  'gaussian.c',
  'grid.c',
  'highlights.c',
  'history.c',
  'lookup.c',
  'motion.c',
  'output.c',
  'pass.c',
  'plan.c',
  'pool.c',
  'prepass.c',
  'program.c',
  'reduce.c',
  'render.c',
  'report.c',
  'resample.c',
  'run.c',
  'samples.c',
  'scope.c',
  'shrink.c',
  'source.c',
  'state.c',
  'step_check.c',
  'tiles.c',
  'tiling.c',
  'value_text.c',
  'varyings.c',
)

built_ins = ''
foreach effect : effects
  engine_sources += files('effects' / effect + '.c')
  built_ins += 'EFFECT(@0@) '.format(effect)
endforeach
configure_file(output: 'built_ins.h', configuration: {'AG_BUILT_INS': built_ins})
