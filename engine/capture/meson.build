engine_sources += files(
  'export.c',
  'export_size.c',
  'exporter.c',
  'file.c',
  'probe.c',
  'recorder.c',
  'screenshot.c',
  'sequence.c',
  'sink.c',
  'write_queue.c',
)
