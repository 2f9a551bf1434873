suites += 'tools/gallery'
test_support += gallery_page
test_deps += declare_dependency(
  include_directories: '../..',
  compile_args: '-DDOCS_FOLDER="@0@"'.format(meson.project_source_root() / 'docs'),
)
test('tools/fit_curves', find_program('../../tools/fit_curves.py'), args: '--check', suite: 'quick')
