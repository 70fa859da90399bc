//! Detection of format and encoding, and the readers of PGN, move lists, WXF text, FEN, EPD, CBF and JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| riverrook_fuzz::read_and_write_back(file, None));
