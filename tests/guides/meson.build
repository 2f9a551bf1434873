# The guide's C blocks become a header, which a plain SDL2 and OpenGL program includes.
embedding_code = custom_target('embedding guide',
  input: meson.project_source_root() / 'docs/embedding.md',
  output: 'embedding.md.h',
  command: c_blocks,
  capture: true,
)
test_programs += executable('embedding-host', 'embedding_host.c', embedding_code,
  dependencies: [afterglow_dep, sdl, dependency('gl')],
)
foreach program, page : {'scenes': 'scenes.md', 'halation': 'plans.md'}
  test_programs += executable(program,
    custom_target(
      input: meson.project_source_root() / 'docs' / page,
      output: program + '.c',
      command: c_blocks,
      capture: true,
    ),
    dependencies: afterglow_dep,
  )
endforeach
test_support += custom_target(
  input: meson.project_source_root() / 'docs/recipes.md',
  output: 'recipes.md.h',
  command: c_blocks,
  capture: true,
)
subdir('0.1.0')
suites += ['guides/embedding', 'guides/plans', 'guides/recipes', 'guides/released', 'guides/scenes']
