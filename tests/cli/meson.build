suites += [
  'cli/depth',
  'cli/folder',
  'cli/grammar',
  'cli/guides',
  'cli/looks',
  'cli/manual',
  'cli/nudge',
  'cli/recording',
  'cli/render',
  'cli/renders',
  'cli/shader_files',
  'cli/sources',
  'cli/stills',
  'cli/video',
  'cli/view',
  'cli/view_mouse',
  'cli/view_sound',
]
test_support += [files('support.c', 'viewer.c'), cli_grammar, cli_values]
test_deps += declare_dependency(include_directories: cli_headers)
test_programs += cli

test_programs += executable('views',
  custom_target(
    input: meson.project_source_root() / 'docs/guide-datasets.md',
    output: 'views.c',
    command: c_blocks,
    capture: true,
  ),
  dependencies: afterglow_dep,
)
test_programs += shared_module('keep_loaded', 'keep_loaded.c', override_options: 'b_sanitize=none')
