stb_perlin = dependency('stb', include_type: 'system').partial_dependency(compile_args: true, includes: true)
demo_deps = [afterglow_sdl_dep, shaders, stb_perlin]
demos = []
foreach demo : [
  'depth-viewer',
  'feedback-visualizer',
  'first',
  'post-stack',
  'readback',
  'render-targets',
]
  demos += executable(demo, demo + '.c', dependencies: demo_deps)
endforeach

fluid = executable('fluid', 'fluid.c', dependencies: demo_deps)
demos += fluid

# The rest need libraries that Emscripten lacks.
if in_browser
  subdir_done()
endif

assimp = dependency('assimp', required: get_option('tests') and not on_windows, include_type: 'system')
if assimp.found()
  mirror_room_deps = [demo_deps, assimp, dependency('stb', include_type: 'system')]
  mirror_room = executable('mirror-room', 'mirror-room/main.c', 'mirror-room/model.c', 'mirror-room/room.c',
    dependencies: mirror_room_deps,
  )
  demos += mirror_room
endif

glfw = dependency('glfw3', required: get_option('tests') and not on_windows)
if glfw.found()
  # The usual kind, with global function pointers.
  host_glad = custom_target('host glad',
    output: 'host_glad.h',
    command: [generate_glad, '--api', 'gl:core=3.3', '--extensions', '', 'c', '--header-only'],
  )
  demos += executable('embed', 'embed/main.c', 'embed/tunnel.c', host_glad,
    dependencies: [afterglow_dep, shaders, glfw, stb_perlin],
  )
endif
