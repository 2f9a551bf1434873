engine_sources += files(
  'accents.c',
  'font.c',
  'glyphs.c',
  'layout.c',
  'overlay.c',
  'room.c',
)
