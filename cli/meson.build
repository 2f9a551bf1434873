# These stand apart, for the tests and the fuzzer.
cli_headers = include_directories('..')
cli_grammar = files('options.c', 'request.c')
cli_nudge = files('nudge.c')

cli_deps = [afterglow_dep, shaders, dependency('threads')]
cli_core = static_library('cli',
  cli_grammar,
  files(
    'batch.c', 'depth.c', 'dump.c', 'effects.c', 'folder.c', 'framing.c', 'help.c', 'info.c',
    'inputs.c', 'main.c', 'outputs.c', 'progress.c', 'project.c', 'render.c', 'timings.c',
  ),
  c_args: '-DAFTERGLOW_VERSION="@0@"'.format(meson.project_version()),
  dependencies: cli_deps,
)
cli_view = []
if sdl.found()
  cli_view = executable('afterglow-view',
    cli_nudge,
    files('controls.c', 'hud.c', 'keyboard.c', 'keys.c', 'playback.c', 'recipe.c', 'view.c'),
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
