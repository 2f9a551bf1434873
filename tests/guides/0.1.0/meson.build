# The programs in the manual of release 0.1.0, exactly as it printed them. They must keep working
# with today's headers and library, so never edit them.
foreach name, library : {'first': afterglow_sdl_dep, 'scenes': afterglow_dep, 'views': afterglow_dep}
  test_programs += executable(name,
    configure_file(input: name + '.c.in', output: name + '.c', copy: true),
    dependencies: library,
  )
endforeach
test_programs += executable('embedding-host', '../embedding_host.c',
  configure_file(input: 'embedding.md.h.in', output: 'embedding.md.h', copy: true),
  dependencies: [afterglow_dep, sdl, dependency('gl')],
)
