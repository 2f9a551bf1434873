suites += ['demos/demos', 'demos/embed', 'demos/fluid', 'demos/mirror_room']
test_support += files('support.c')
test_programs += demos

# The same demos, with probe.c in place of their main loop.
foreach name, demo : {'fluid': fluid, 'mirror-room': mirror_room}
  test_programs += executable(name + '-probe', 'probe.c',
    objects: demo.extract_all_objects(recursive: false),
    dependencies: mirror_room_deps,
    link_args: '-Wl,--wrap=ag_window_main,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup',
  )
endforeach
