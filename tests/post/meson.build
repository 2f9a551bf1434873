test_support += files('../support/depth.c', '../support/formula.c', '../support/post.c', '../support/stage.c')
test_support += files('../support/moving.c', '../support/tracer.c')
suites += [
  'post/chain',
  'post/color_effects',
  'post/composite',
  'post/crop',
  'post/custom',
  'post/depth_planes',
  'post/draw_encoding',
  'post/effect',
  'post/history',
  'post/lenses',
  'post/mix',
  'post/one_texel',
  'post/random_chains',
  'post/resample',
  'post/scene_effects',
  'post/show',
  'post/silhouettes',
  'post/source_layers',
  'post/tiles',
  'post/tiling',
]
foreach effect : effects
  suites += 'post/effects' / effect
endforeach
