packages:
  - packages/*
  - apps/*
  - benchmarks

allowBuilds:
  better-sqlite3: false
  protobufjs: false
  "@google/genai": false

# One command installs and runs on a fresh clone.
minimumReleaseAgeExclude:
  - zod@4.7.3

verifyDepsBeforeRun: install

# Ink and our own wrapping must agree on how wide a character is.
overrides:
  string-width: ^9.0.0
  wrap-ansi: ^11.0.0
