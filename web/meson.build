# The npm package's two modules. The page loads the second in place of the first once it has files.
module_args = [
  '--no-entry', '-sMODULARIZE', '-sEXPORT_ES6', '-sENVIRONMENT=web', '-sMALLOC=emmalloc',
  '-sINITIAL_MEMORY=8388608', '-sEXPORTED_FUNCTIONS=_malloc,_free', '-sGL_POOL_TEMP_BUFFERS=0',
  '-sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0', '-sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0',
  '-sINCOMING_MODULE_JS_API=locateFile', '-sTEXTDECODER=2', '-sGL_TRACK_ERRORS=0',
  '-sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0',
  '-sJS_MATH',
]
modules = {
  'core': [
    files('binding/no_files.c', 'binding/smaller.c'),
    [
      '-sFILESYSTEM=0', '-sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString',
      '-Wl,--wrap=ag_render_layers,--wrap=ag_poses_record,--wrap=strtod,--wrap=strtof',
      '-Wl,--wrap=newlocale,--wrap=uselocale,--wrap=freelocale',
      '-sBINARYEN_EXTRA_PASSES=--flatten,--rereloop,-Oz,-Oz',
    ],
  ],
  'importer': ['binding/files.c', ['-sFORCE_FILESYSTEM', '-sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString,FS']],
}
foreach name, module : modules
  executable(name, 'binding/capture.c', 'binding/frame.c', 'binding/look.c',
    'binding/math.c', module[0],
    include_directories: private_headers,
    dependencies: [afterglow_dep, shaders],
    link_args: module_args + module[1],
  )
endforeach
