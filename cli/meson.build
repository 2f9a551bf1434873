# These stand apart, for the tests and the fuzzer.
cli_headers = include_directories('..')
cli_grammar = files('options.c', 'request.c')
cli_values = files('view/hsv.c', 'view/nudge.c', 'view/slider.c')

cli_deps = [afterglow_dep, shaders, dependency('threads')]
cli_core = static_library('cli',
  cli_grammar,
  files(
    'batch.c', 'depth.c', 'dump.c', 'effects.c', 'folder.c', 'framing.c', 'help.c', 'info.c',
    'inputs.c', 'main.c', 'outputs.c', 'progress.c', 'project.c', 'render.c', 'timings.c',
  ),
  'system' / system_family + '.c',
  c_args: '-DAFTERGLOW_VERSION="@0@"'.format(meson.project_version()),
  dependencies: cli_deps,
)
cli_view = []
if sdl.found()
  cli_view = executable('afterglow-view',
    cli_values,
    files(
      'view/controls.c', 'view/frame.c', 'view/hud.c', 'view/keyboard.c', 'view/keys.c',
      'view/looks.c', 'view/mouse.c', 'view/panel.c', 'view/pick.c', 'view/playback.c',
      'view/recipe.c', 'view/sound.c', 'view/timeline.c', 'view/view.c', 'view/waiting.c',
      'view/widgets.c',
    ),
    link_whole: cli_core,
    dependencies: [afterglow_sdl_dep, cli_deps],
    install: true,
  )
endif
cli = executable('afterglow', 'launch_view.c',
  link_whole: cli_core,
  link_depends: cli_view,
  dependencies: cli_deps,
  install: true,
)
install_man('afterglow.1')
